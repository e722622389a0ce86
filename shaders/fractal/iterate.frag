// Escape times of z^2 + c, or of a hybrid if there are PHASES. One of FLOAT32, DOUBLE_SINGLE and PERTURBATION is defined.
// crates/studio/src/drawing/shader.rs chooses it, and supplies the uniforms and the other names in capitals.
// TIMES and SLOPES say what is written: escape times, or distances and normals, or both. SLOPES is its draw buffer.

uniform bool julia;
uniform int limit;
uniform vec4 centre;
uniform vec4 constant;
uniform vec2 middle;
uniform vec2 right;
uniform vec2 down;
uniform float pixel;

// A texel's position in the view is gridOrigin + gridStep * gl_FragCoord.
uniform vec2 gridOrigin;
uniform float gridStep;

#ifdef PHASES
// Of the step that is being taken, or was taken last.
int phase = -1;
#define POWER float(power_of(phase))
#define STEP(z, c) plus(raised(z, phase), c)
#define MAIN_COMPONENTS(c) -1.0
#else
#define POWER 2.0
#define HIGHEST_POWER 2.0
#endif

// Each tier has begin(), which is false if the point is known to be inside, advance(), which returns |z|^2, and Z, which
// is z in float32.

#ifdef FLOAT32
#define Z z
vec2 z, c;

bool begin(vec2 offset) {
    vec2 point = centre.xz + (centre.yw + offset);
    z = julia ? point : vec2(0.0);
    c = julia ? constant.xz : point;
    return julia || MAIN_COMPONENTS(c) < 0.0;
}

float advance() {
    z = STEP(z, c);
    return dot(z, z);
}
#endif

#ifdef DOUBLE_SINGLE
#define Z z.xz
vec4 z, c;

bool begin(vec2 offset) {
    vec4 point = vec4(ds_add(centre.xy, vec2(offset.x, 0.0)), ds_add(centre.zw, vec2(offset.y, 0.0)));
    z = julia ? point : vec4(0.0);
    c = julia ? constant : point;
    return true;
}

float advance() {
    z = STEP(z, c);
    return dot(z.xz, z.xz);
}
#endif

#ifdef PERTURBATION
#define Z z
// A texel holds a point of a reference orbit, then where the next is, or a negative number at the end.
uniform sampler2D orbit;
uniform vec2 critical;

vec4 reference, criticalReference;
vec2 z, delta, deltaC;

bool begin(vec2 offset) {
    vec2 fromReference = centre.xz + offset;
    delta = julia ? fromReference : vec2(0.0);
    deltaC = julia ? vec2(0.0) : fromReference;
    reference = texture2D(orbit, vec2(0.0));
    criticalReference = texture2D(orbit, critical);
    z = reference.xy + delta;
    return true;
}

float advance() {
    // Squares of these would underflow.
    bool rebase = reference.z < 0.0 || abs(z.x) + abs(z.y) < abs(delta.x) + abs(delta.y);
    delta = rebase ? z : delta;
    reference = rebase ? criticalReference : reference;
    delta = PERTURBATION_STEP(reference.xy, delta, deltaC);
    reference = texture2D(orbit, reference.zw);
    z = reference.xy + delta;
    return dot(z, z);
}
#endif

// The derivatives are by a pixel, as the offsets are: they start no lower than those do, and end at about one over the
// distance. From this, one more step cannot overflow. Only a distance below 1e-17 takes them to it, or 1e-32 for a square.
const float STEEPEST = exp2(120.0 - 4.0 * HIGHEST_POWER);

// Each kind of formula has beginSlope(), advanceSlope(), and SLOPE, which is dz/dx and dz/dy for x and y in pixels.

#ifdef PHASES
#define SLOPE slope
vec4 slope, ofConstant;

void beginSlope() {
    slope = julia ? vec4(right, down) : vec4(0.0);
    ofConstant = vec4(right, down) - slope;
}

void advanceSlope() { slope = raised(Jet(Z, clamp(slope, -STEEPEST, STEEPEST)), phase).slope + ofConstant; }
#else
// With no folds, one complex derivative serves every direction.
#define SLOPE slope_times(vec4(right, down) / pixel, derivative)
vec2 derivative, ofConstant;

void beginSlope() {
    derivative = vec2(julia ? pixel : 0.0, 0.0);
    ofConstant = vec2(julia ? 0.0 : pixel, 0.0);
}

void advanceSlope() { derivative = DERIVATIVE(Z, clamp(derivative, -STEEPEST, STEEPEST), ofConstant); }
#endif

// After a high power, |z|^2 would overflow.
float sizeOf(vec2 number) {
    float scale = max(abs(number.x), abs(number.y));
    return scale < 1e-36 ? 0.0 : scale * length(number / scale);
}

vec4 slopeOf(vec4 derivatives, float size) {
    vec2 gradient = vec2(dot(Z / size, derivatives.xy), dot(Z / size, derivatives.zw));
    float steepness = sizeOf(gradient);
    // It vanishes where there is no slope.
    if (steepness == 0.0) return packSlope(3e38, vec2(1.0, 0.0));
    return packSlope(log(size) * (size / steepness), gradient / steepness);
}

void main() {
    vec2 fromMiddle = gridOrigin + gridStep * gl_FragCoord.xy - middle;
    int bound = begin(right * fromMiddle.x + down * fromMiddle.y) ? limit : 0;
    beginSlope();
    float norm = 0.0;
    int steps = 0;
    for (int i = 0; i < MOST_ITERATIONS; i++) {
        if (i >= bound || norm > ESCAPE_NORM) break;
#ifdef PHASES
        phase = phase == PHASES - 1 ? 0 : phase + 1;
#endif
#ifdef SLOPES
        advanceSlope();
#endif
        norm = advance();
        steps = i;
    }
    float size = sizeOf(Z);
#ifdef TIMES
    gl_FragData[0] = norm > ESCAPE_NORM ? packEscape(float(steps), 4.0 - log2(log2(size)) / log2(POWER)) : INSIDE;
#endif
#ifdef SLOPES
    gl_FragData[SLOPES] = norm > ESCAPE_NORM ? slopeOf(SLOPE, size) : vec4(0.0);
#endif
}
