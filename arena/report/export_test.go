package report

var EscapeLaTeX = escapeLaTeX
