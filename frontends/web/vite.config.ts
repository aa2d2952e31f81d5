import { defineConfig, type UserConfig } from "vite";
import { viteSingleFile } from "vite-plugin-singlefile";

const page: UserConfig = { plugins: [viteSingleFile()], build: { modulePreload: false } };
const module: UserConfig = {
  build: { emptyOutDir: false, lib: { entry: "src/module/pionki.ts", formats: ["es"], fileName: "pionki" } },
};

export default defineConfig(({ mode }) => ({ assetsInclude: ["**/*.gz"], ...(mode === "module" ? module : page) }));
