package language

import "strings"

// Globals returns the names that a GLSL file declares outside any function, and
// the macros that it defines.
func Globals(text string) (names, macros []string) {
	c := codeOf(text)
	depth, directive := 0, 0 // the line of the last directive
	for i, t := range c {
		before, after := c.at(i-1), c.at(i+1)
		switch {
		case t.text == "#":
			if directive = t.line; after.text == "define" && c.at(i+2).kind == word {
				macros = append(macros, c[i+2].text)
			}
		case t.line == directive:
			if t.text == `\` {
				directive++
			}
		case t.text == "{", t.text == "(":
			depth++
		case t.text == "}", t.text == ")":
			depth--
		case depth == 0 && t.kind == word && before.line != directive && (before.kind == word || before.text == "," || before.text == "]") &&
			after.kind == symbol && strings.ContainsAny(after.text, "(=;[,{"):
			names = append(names, t.text)
		}
	}
	return names, macros
}

// FirstCall returns the line on which a GLSL file first declares or calls a function, or zero.
func FirstCall(text, function string) int {
	c := codeOf(text)
	for i, t := range c {
		if t.text == function && c.at(i+1).text == "(" {
			return t.line
		}
	}
	return 0
}

// ReadsTime reports whether a GLSL file may read the members time or age, even by pasting tokens.
func ReadsTime(text string) bool {
	last := ""
	for _, t := range codeOf(text) {
		if t.text == "time" || t.text == "age" || last+t.text == "##" {
			return true
		}
		last = t.text
	}
	return false
}

// Prefix puts a prefix before each use of some global names in a GLSL file. The
// members of structs keep theirs.
func Prefix(text, prefix string, names map[string]bool) string {
	c := codeOf(text)
	var out strings.Builder
	done, inStruct := 0, false
	for i, t := range c {
		switch {
		case t.text == "struct", t.text == "}":
			inStruct = t.text == "struct"
		case !names[t.text], c.at(i-1).text == ".":
		case inStruct && c.at(i+1).kind == symbol && strings.ContainsAny(c[i+1].text, ";,["):
		default:
			out.WriteString(text[done:t.offset] + prefix)
			done = t.offset
		}
	}
	return out.String() + text[done:]
}
