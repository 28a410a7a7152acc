/** The bundler gathers the style sheets that a page's script imports. */
declare module "*.css";
