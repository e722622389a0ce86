// The desktop's journey again, on the site.

process.env.CARDIOID_ON_SITE = 'true';
await import('./desktop.test.mjs');
