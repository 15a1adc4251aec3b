package image

import (
	"slices"
	"strings"
	"unicode"

	"github.com/gibbon-engine/gibbon/internal/imagefile"
	"github.com/gibbon-engine/gibbon/resource"
)

// hint returns the usage that a file's name or format suggests, or "" for colour.
func hint(name string, info imagefile.Info) resource.Usage {
	switch usage := named(name); {
	case usage == resource.UsageNormal, usage == "" && info.Normal:
		return resource.UsageNormal
	case usage == resource.UsageData, info.Linear:
		return resource.UsageData
	}
	return ""
}

// named returns the usage that a name states. Artists put the role last, before
// any size or convention, so only that word counts: "metal_plate_nor_gl_2k" is a
// normal map, and "metal_plate" and "rough_wood_diff" are colour.
func named(name string) resource.Usage {
	list := words(name)
	for i, word := range slices.Backward(list) {
		switch word {
		case "normal", "normals", "normalmap", "normalgl", "normaldx", "nor", "norm", "nrm", "nml":
			if isWidgetState(list[:i]) {
				return ""
			}
			return resource.UsageNormal
		case "orm", "rma", "mra", "rough", "roughness", "metallic", "metalness", "metallicroughness", "ao", "occlusion",
			"ambientocclusion", "height", "heightmap", "disp", "displacement", "bump", "gloss", "glossiness", "smoothness":
			return resource.UsageData
		case "n": // Alone, these three are as likely to name a thing.
			if i > 0 {
				return resource.UsageNormal
			}
		case "arm", "metal":
			if i > 0 {
				return resource.UsageData
			}
		case "color", "colour", "basecolor", "albedo", "diffuse", "diff", "col", "emissive", "emission":
			return resource.UsageColor
		case "k", "x", "px", "gl", "dx", "ogl", "open", "opengl", "direct", "directx", "map", "tex", "texture",
			"bit", "v", "lod", "copy", "png", "jpg", "jpeg", "tga", "tif", "exr":
			continue
		}
		break
	}
	return ""
}

// isWidgetState reports whether "normal" after these words is the state of a control.
func isWidgetState(before []string) bool {
	return slices.ContainsFunc(before, func(word string) bool {
		return slices.Contains([]string{"button", "btn", "icon", "cursor", "checkbox", "ui"}, word)
	})
}

// words splits a name at what is no letter and at changes of case, as in
// "HullORMMap2", and returns the pieces in lower case.
func words(name string) []string {
	var list []string
	for _, field := range strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) }) {
		letters, start := []rune(field), 0
		for i := 1; i <= len(letters); i++ {
			if i == len(letters) || unicode.IsUpper(letters[i]) &&
				(!unicode.IsUpper(letters[i-1]) || i+1 < len(letters) && unicode.IsLower(letters[i+1])) {
				list = append(list, strings.ToLower(string(letters[start:i])))
				start = i
			}
		}
	}
	return list
}
