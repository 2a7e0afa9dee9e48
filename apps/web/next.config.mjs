/** @type {import("next").NextConfig} */
export default {
  poweredByHeader: false,
  // `npm run typecheck` does this, and a first start should not wait for it.
  typescript: { ignoreBuildErrors: true },
  images: { unoptimized: true },
  // Every browser then gets the title at the start of a page. A streamed one can arrive after it.
  htmlLimitedBots: /./,
  // A refresh or a navigation that nothing answers waits for the server, instead of leaving for the browser's error page.
  experimental: { useOffline: true },
};
