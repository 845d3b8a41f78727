// What the client needs to know of the device that it runs on.

export const hasMotion = !matchMedia("(prefers-reduced-motion: reduce)").matches;
export const seed = () => crypto.getRandomValues(new Uint32Array(1))[0];
