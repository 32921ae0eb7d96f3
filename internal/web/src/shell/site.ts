/** An address under the site's root, which is found from this script's own, so that any path prefix works. */
export const siteUrl = (path = "") => new URL(`../${path}`, import.meta.url).href;
