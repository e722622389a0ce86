"""Replays recorded WebGL calls through EGL, with no display, and times the frames. It needs only libEGL.

Usage: python3 replay.py RECORDING.json.gz...    Each recording's last frame is saved beside it as a PPM.
"""

import ctypes as c
import gzip
import json
import re
import statistics
import sys
import time
from collections import defaultdict
from functools import cache

WIDTH, HEIGHT = 1920, 1080
RGBA, BYTE, FRAMEBUFFER, TEXTURE_2D = 0x1908, 0x1401, 0x8D40, 0x0DE1
SIZED_FORMATS = {BYTE: 0x8058, 0x1406: 0x8814, 0x8D61: 0x881A}
egl = c.CDLL("libEGL.so.1")
egl.eglGetProcAddress.restype = c.c_void_p


@cache
def function(name, result=c.c_int):
    return c.CFUNCTYPE(result)(egl.eglGetProcAddress(name.encode()))


def gl(name, *arguments):
    return function("gl" + name[0].upper() + name[1:])(*arguments)


def array(kind, values):
    return (kind * len(values))(*values)


def generate(kind):
    name = c.c_uint()
    gl(f"gen{kind}s", 1, c.byref(name))
    return name.value


def open_context():
    """Desktop OpenGL on the first device, set up as a browser does for WebGL."""
    device, count = c.c_void_p(), c.c_int()
    function("eglQueryDevicesEXT")(1, c.byref(device), c.byref(count))
    display = c.c_void_p(function("eglGetPlatformDisplayEXT", c.c_void_p)(0x313F, device, None))
    egl.eglInitialize(display, None, None)
    egl.eglBindAPI(0x30A2)
    context = c.c_void_p(function("eglCreateContext", c.c_void_p)(display, None, None, None))
    if not context or not egl.eglMakeCurrent(display, None, None, context):
        sys.exit("EGL gave no OpenGL context")
    for point_size_and_sprites in (0x8642, 0x8861):
        gl("enable", point_size_and_sprites)
    canvas, texture = generate("Framebuffer"), generate("Texture")
    gl("bindTexture", TEXTURE_2D, texture)
    play("texImage2D", [TEXTURE_2D, 0, RGBA, WIDTH, HEIGHT, 0, RGBA, BYTE, None], canvas)
    gl("bindFramebuffer", FRAMEBUFFER, canvas)
    gl("framebufferTexture2D", FRAMEBUFFER, 0x8CE0, TEXTURE_2D, texture, 0)
    return canvas


def play(method, parts, canvas):
    """Makes one WebGL call in OpenGL's terms."""
    match method, parts:
        case ("createBuffer" | "createTexture" | "createFramebuffer"), _:
            return generate(method.removeprefix("create"))
        case ("deleteTexture" | "deleteFramebuffer"), _:
            return gl(method + "s", 1, array(c.c_uint, parts))
        case "bindFramebuffer", [target, None]:
            parts = [target, canvas]
        case "bufferData", [target, ids, usage]:
            parts = [target, c.c_size_t(2 * len(ids)), array(c.c_ushort, ids), usage]
        case "texImage2D", [target, level, _, *size_and_format, kind, _]:
            parts = [target, level, SIZED_FORMATS[kind], *size_and_format, BYTE, None]
        case "shaderSource", [shader, source]:
            source = "#version 120\n" + re.sub(r"^(precision|#extension) .*$", "", source, flags=re.M)
            parts = [shader, 1, array(c.c_char_p, [source.encode()]), None]
        case "drawBuffersWEBGL", [buffers]:
            method, parts = "drawBuffers", [len(buffers), array(c.c_uint, buffers)]
        case "vertexAttribPointer", _:
            parts = [*parts[:-1], c.c_void_p(parts[-1])]
        case ("clearColor" | "blendColor"), _:
            parts = map(c.c_float, parts)
        case "uniform1f", [place, value]:
            parts = [place, c.c_float(value)]
        case "uniformMatrix4fv", [place, transpose, values]:
            parts = [place, 1, transpose, array(c.c_float, values)]
        case _, [place, values] if method.endswith("fv"):
            parts = [place, len(values) // int(method[-3]), array(c.c_float, values)]
    return gl(method, *(part.encode() if isinstance(part, str) else part for part in parts))


def replay(path):
    canvas = open_context()
    handles, times, last = {}, defaultdict(lambda: defaultdict(list)), 0
    for method, parts, *made in json.load(gzip.open(path)):
        if method == "mark":
            gl("finish")
            times[parts[0]][parts[1]].append(1000 * (time.perf_counter() - last))
            if error := gl("getError"):
                sys.exit(f"{path}: GL error {error:#x}")
            last = time.perf_counter()
            continue
        result = play(method, [handles[part["handle"]] if isinstance(part, dict) else part for part in parts], canvas)
        handles[made[0]] = result

    renderer = function("glGetString", c.c_char_p)(0x1F01).decode()
    for stage, spans in times.items():
        step, draw = (statistics.median(spans[part]) for part in ("step", "draw"))
        frame = statistics.median(map(sum, zip(spans["step"], spans["draw"])))
        print(f"{path}, {stage}: step {step:.2f} ms, draw {draw:.2f} ms, frame {frame:.2f} ms on {renderer}", flush=True)

    pixels = c.create_string_buffer(3 * WIDTH * HEIGHT)
    gl("readPixels", 0, 0, WIDTH, HEIGHT, 0x1907, BYTE, pixels)
    rows = [pixels[3 * WIDTH * row : 3 * WIDTH * (row + 1)] for row in reversed(range(HEIGHT))]
    with open(path.removesuffix(".json.gz") + ".ppm", "wb") as picture:
        picture.write(b"P6 %d %d 255\n" % (WIDTH, HEIGHT) + b"".join(rows))


for recording in sys.argv[1:]:
    replay(recording)
