/** @type {import("next").NextConfig} */
export default {
  output: "export",
  trailingSlash: true,
  agentRules: false,
  devIndicators: false,
  // `npm run types` checks them, so a build need not.
  typescript: { ignoreBuildErrors: true },
};
