// Reads a particle's state. With HALF, each value is the sum of a high and a low half float.

uniform sampler2D positions;
uniform sampler2D velocities;

#ifdef HALF
uniform sampler2D positionsLow;
uniform sampler2D velocitiesLow;
vec4 readPosition(vec2 texel) { return texture2D(positions, texel) + texture2D(positionsLow, texel) / LOW_SCALE; }
vec4 readVelocity(vec2 texel) { return texture2D(velocities, texel) + texture2D(velocitiesLow, texel) / LOW_SCALE; }
#else
vec4 readPosition(vec2 texel) { return texture2D(positions, texel); }
vec4 readVelocity(vec2 texel) { return texture2D(velocities, texel); }
#endif
