// A sample that does not build: the file with the search in it was not handed in.
export { solve } from "./search.mjs";
