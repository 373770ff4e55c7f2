/** cmd/bundle imports HTML as text. */
declare module "*.html" {
  const text: string;
  export default text;
}
