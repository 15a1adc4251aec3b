package language

import (
	"strings"

	"github.com/gibbon-engine/gibbon/resource"
)

// AngelScript returns the language of scripts. A file declares its classes, with
// their namespaces, and mentions each literal that is the path of a resource.
func AngelScript() resource.Language {
	return resource.Language{Type: resource.TypeScript, Extension: ".as", Module: true, Outline: outlineScript, Rename: rename}
}

// maxScope bounds the length of a namespace's full name, and so the work for nested ones.
const maxScope = 1024

func outlineScript(text string) (o resource.Outline) {
	c := codeOf(text)
	scopes, opening := []string{""}, ""
	for i, t := range c {
		scope := scopes[len(scopes)-1]
		switch {
		case t.kind == literal:
			if path := unquote(t); strings.HasPrefix(path, "content/") && resource.IsFile(path) {
				o.Mentions = append(o.Mentions, resource.Mention{Path: path, Line: t.line})
			}
		case t.text == "namespace":
			opening = ""
			for j := i + 1; c.at(j).kind == word && len(scope)+len(opening) < maxScope; j += 3 {
				if opening += c[j].text + "::"; c.at(j+1).text != ":" {
					break
				}
			}
		case t.text == "{":
			scopes, opening = append(scopes, scope+opening), ""
		case t.text == "}" && len(scopes) > 1:
			scopes = scopes[:len(scopes)-1]
		case t.text == "class" && c.at(i+1).kind == word && c.at(i+2).text != ";":
			o.Declares = append(o.Declares, resource.Declaration{Name: scope + c[i+1].text})
		}
	}
	return o
}
