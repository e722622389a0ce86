// The journey again, with the window on a Wayland compositor.

process.env.CARDIOID_WAYLAND = '1';
await import('./journey.test.mjs');
