import { defineConfig } from "vite";

export default defineConfig({
  // The content security policy allows no inline script and no data: address.
  build: { assetsInlineLimit: 0, modulePreload: false },
});
