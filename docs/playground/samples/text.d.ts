declare module '*.md' {
  const text: string;
  export default text;
}

// For a sample that a Markdown formatter would tidy.
declare module '*.txt' {
  const text: string;
  export default text;
}
