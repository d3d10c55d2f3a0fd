# Marks by the names that prompts give them.
single:
  {dash: "-", hyphen: "-", minus: "-", bullet: "-", asterisk: "*", star: "*", plus: "+", hash: "#", arrow: "->",
   pipe: "|", vertical bar: "|", bar: "|", semicolon: ";", comma: ",", colon: ":", tab: "\t", slash: "/", space: " ",
   tilde: "~", equal: "=", greater-than: ">", at sign: "@", blank line: "\n\n", roman numeral: "I.", letter: "a)",
   three hyphen: "---", three dash: "---", blockquote: ">", tsv: "\t"}
paired:
  {square bracket: "[x]", round bracket: "(x)", double brace: "{{x}}", angle bracket: "<x>", curly brace: "{x}", bracket: "[x]", parenthese: "(x)", paren: "(x)",
   double square bracket: "[[x]]",
   double quote: '"x"', single quote: "'x'", quote: '"x"', double quotation mark: '"x"',
   quotation mark: '"x"', backtick: "`x`", bold: "**x**", italic: "*x*"}
