// The bundler points this name at one build's Emscripten glue.
declare module "hustings:engine" {
  const create: import("./emscripten.ts").EngineFactory;
  export default create;
}
