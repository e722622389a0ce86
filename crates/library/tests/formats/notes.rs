//! A file never opens as a different picture without a word on what was left out.

use cardioid_library::formats::{Format, palette};
use cardioid_library::gallery::Import;

use super::*;

#[test]
fn what_is_left_out_is_noted() {
    let kalles = |line: &str| format!("Re: 0\nIm: 0\nZoom: 1\n{line}");
    let fraktaler = |line: &str| format!("location.zoom = '1'\n{line}");
    let rust_fractal = |line: &str| format!("real = '0'\nimag = '0'\nzoom = '1'\n{line}");
    let xaos = |command: &str| format!("(initstate){command}");
    // So deep that only a built-in step can draw it.
    let fractint = |setting: &str| format!("a {{ reset center-mag=-2/0/1e20 {setting} }}");
    for (file, words) in [
        (kalles("Iterations: 990000000000000"), "lowered"),
        (kalles("Iterations: 50,000"), "is read as 50000"),
        (kalles("Ratio: 370"), "Ratio"),
        (kalles("ColorMethod: 7"), "only approximated: logarithmic distance colouring"),
        (kalles("Slopes: 1"), "slope lighting, as a lamp (Slopes 1)"),
        (kalles("MultiColor: 1"), "MultiColor"),
        (kalles("UseOpenGL: 1\nGLSL: vec3 colour() { reset type=x; }"), "GLSL"),
        (kalles("TextureEnabled: 1"), "texture"),
        (kalles("Flat: 1\nIterDiv: 0.1"), "flat colours"),
        (kalles("IterDiv: -1"), "its colouring is left out: IterDiv"),
        (kalles("Iteratons: 500"), "\"Iteratons\""),
        ("FractalType: 0".into(), "no Re"),
        (fraktaler("transform.vertical_flip = true"), "vertical_flip"),
        (fraktaler("[colour]\nshader = 'x'"), "shader"),
        (fraktaler("postprocessing.gamma = 2.0"), "gamma"),
        (fraktaler("transform.rotation = 20"), "transform.rotation"),
        (rust_fractal("coloring_type = 'stripe'"), "stripe"),
        (rust_fractal("palette = [1, 2, 3]"), "palette"),
        (rust_fractal("lighting = true"), "lighting"),
        (rust_fractal("julia = true"), "\"julia\""),
        (xaos("(incoloring 1)"), "zmag inside colouring (incoloring 1)"),
        (xaos("(outcoloring 5)"), "binary decomposition outside colouring, at another bailout (outcoloring 5)"),
        (xaos("(incoloring 9)(outcoloring 11)"), "differs: true-colour outside colouring (outcoloring 11), squares"),
        (xaos("(filter 'edge #t)(filter 'emboss #f)"), "filter edge"),
        (xaos("(palette 1 1234 0)(maxiter 90000)"), "repeats after"),
        (xaos("(bailout 1)"), "bailout"),
        (xaos("(hologram 1)"), "hologram"),
        (fractint("initorbit=0/0"), "initorbit"),
        ("a { reset outside=real }".into(), "choose the built-in formula to zoom"),
        (fractint("symmetry=xaxis"), "symmetry"),
        (fractint("colors=@fire.map"), "fire.map"),
        (fractint("inside=bof60 decomp=64"), "(inside=bof60), decomposition, at another bailout (decomp=64)"),
        (fractint("inside=startrail outside=tdis"), "(inside=startrail), outside colouring (outside=tdis)"),
        (fractint("outside=real"), "outside=real"),
        (fractint("potential=255/400/0"), "potential"),
        (fractint("distest=90/71 biomorph=0"), "(biomorph=0); only approximated: colours by distance"),
        (fractint("periodicity=show"), "periodicity"),
        (fractint("maxitr=500"), "\"maxitr\""),
        ("Re = 0\nIm = 1\nZoom = 5\nSkew = 2".into(), "\"Skew\""),
        ("Re = 0\nIm = 1\nZoom = 5\nRe = 1\nIm = 0".into(), "further value (Re 1)"),
        ("-0.745, 0.11".into(), "no zoom"),
    ] {
        assert!(notes(&file).contains(words), "{file}: {}", notes(&file));
    }
}

#[test]
fn settings_that_change_nothing_raise_no_note() {
    let exports =
        [Format::Json, Format::Link, Format::Kfr, Format::F3].map(|format| format.write(&place(KALLES), || 9).unwrap());
    let plain = [
        "Re: 0\nIm: 0\nZoom: 1\nColorMethod: 0\nSlopes: 0\nSlopePower: 50\nIterDiv: 1.000000\nMultiColors: ",
        "Re: 0\nIm: 0\nZoom: 1\nIterDiv: 0.1\nColorOffset: 200\nSmooth: 0",
        "(initstate)(palette 1 1234 0)(bailout 1000)",
        "a { reset inside=maxiter logmap=yes distest=1/71 colors=z00000 }",
        "location.zoom = '1'\ntransform.vertical_flip = false\nrender.filename = 'a'\nbailout.escape_radius = 256",
        "(initstate)(defaultpalette 0)(incoloring 3)(filter 'edge #t)(initstate)(outcoloring 0)(periodicity #f)",
        "a { reset=2004 inside=0 outside=iter float=y passes=1 periodicity=0 logmap=0 colors=000zzz }",
    ];
    for file in
        [KALLES, RUST_FRACTAL, XAOS, JSON, LINK].into_iter().chain(plain).chain(exports.iter().map(String::as_str))
    {
        assert_eq!(notes(file), "", "{file}");
    }
}

#[test]
fn letters_that_are_not_utf_8_are_reported() {
    let file = b"Caf\xe9 { reset colors=000zzz }\nPlain { reset }";
    let noted: Vec<_> = entries(file).unwrap().iter().map(|found| found.notes.concat().contains("UTF-8")).collect();
    assert_eq!(noted, [true, false]);
    assert_eq!(notes("Café { reset }"), "");
    let mut notes = Vec::new();
    palette::read(&file[..], "", &mut notes).unwrap();
    assert!(notes.concat().contains("UTF-8"));
    let mut archive = include_bytes!("../samples/gallery-v1.json").to_vec();
    let letter = archive.iter().position(|byte| *byte == b'W').unwrap();
    archive[letter] = 0xe9;
    assert!(Import::read(Cursor::new(archive), "").unwrap().notes.concat().contains("UTF-8"));
}
