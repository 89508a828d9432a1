// The bundler points this name at the interface's Emscripten glue.
declare module "hustings:ui" {
  const create: import("./ui-module.ts").UiFactory;
  export default create;
}

declare module "*.css";
