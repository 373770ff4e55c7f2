/** cmd/internal/bundle imports HTML as text. */
declare module "*.html" {
  const text: string;
  export default text;
}

interface DataTransferItem {
  getAsFileSystemHandle?(): Promise<FileSystemHandle>;
}
