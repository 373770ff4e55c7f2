/** cmd/internal/bundle imports HTML as text. */
declare module "*.html" {
  const text: string;
  export default text;
}

interface DataTransferItem {
  getAsFileSystemHandle?(): Promise<FileSystemHandle>;
}

/** Prism without its default languages. */
declare module "prismjs/components/prism-core" {
  import Prism from "prismjs";
  export default Prism;
}
declare module "prismjs/components/*";
