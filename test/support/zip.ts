import { buffer } from "node:stream/consumers";
import yauzl from "yauzl";
import yazl from "yazl";

/** A zip of these files, given as an object or as pairs. */
export function zipOf(files, options = {}) {
  const zip = new yazl.ZipFile();
  for (const [name, content] of Array.isArray(files) ? files : Object.entries(files))
    zip.addBuffer(Buffer.from(content), name, options);
  zip.end();
  return buffer(zip.outputStream);
}

/** The files in a zip on disk by name, as texts unless `as` says otherwise. */
export async function unzipped(path, as = String) {
  const zip = await yauzl.openPromise(path);
  const files = {};
  for await (const entry of zip.eachEntry())
    files[entry.fileName] = as(await buffer(await zip.openReadStreamPromise(entry)));
  return files;
}
