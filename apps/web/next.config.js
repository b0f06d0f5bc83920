/** @type {import("next").NextConfig} */
export default {
  output: "export",
  trailingSlash: true,
  agentRules: false,
  devIndicators: false,
  // During an outage a link waits for the server, where it would otherwise lead to the browser's error page.
  experimental: { useOffline: true },
  // `npm run types` checks them, so a build need not.
  typescript: { ignoreBuildErrors: true },
};
