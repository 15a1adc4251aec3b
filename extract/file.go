package extract

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// Extensions returns the endings of the files that [File] makes.
func Extensions() []string { return []string{".png", ".ktx2", ".dds", ".glb", ".wav"} }

func extensionsOf(typ string) []string {
	switch typ {
	case resource.TypeTexture, resource.TypeIcon, resource.TypeFont:
		return Extensions()[:3]
	case resource.TypeScene, resource.TypeMesh, resource.TypeMaterial:
		return []string{".glb"}
	case resource.TypeAudio:
		return []string{".wav"}
	}
	return nil
}

// File returns an asset of a catalog as a file of the format that ext names. An
// image starts at the given mip.
func File(c vfs.Catalog, a vfs.Asset, ext string, mip int) ([]byte, error) {
	if offered := extensionsOf(a.Type); offered == nil {
		return nil, diag.Errorf("extract.type", "a resource of type %s has no file of its own", a.Type).In(a.Path).Fix("extract a scene that uses it")
	} else if !slices.Contains(offered, ext) {
		return nil, diag.Errorf("extract.type", "a resource of type %s cannot be written as %s", a.Type, ext).In(a.Path).Fix("use %s", strings.Join(offered, ", "))
	}
	if mip != 0 && (ext == ".glb" || ext == ".wav") {
		return nil, diag.Errorf("extract.type", "only an image has mips").In(a.Path).Fix("leave out --mip")
	}
	if ext == ".glb" {
		names := map[resource.GUID]string{}
		data, err := NamedGLB(func(ref resource.Ref) (string, []byte, error) {
			a, err := vfs.Load(c, ref)
			if err != nil {
				return "", nil, err
			}
			names[ref.GUID], _, _ = strings.Cut(resource.Stem(a.Path, a.Type), "."+a.Type+"@")
			data, err := a.Read()
			return a.Type, data, err
		}, func(g resource.GUID) string { return names[g] }, a.Ref)
		return data, a.Fault(err)
	}
	data, err := a.Read()
	if err == nil && ext == ".wav" {
		data, err = WAV(data)
	} else if err == nil {
		data, err = Image(data, ext, mip)
	}
	return data, a.Fault(err)
}

// Variant returns another variant of an asset. A usage alone, such as "color",
// also stands for that usage with any alpha.
func Variant(c vfs.Catalog, a vfs.Asset, name string) (vfs.Asset, error) {
	var have []string
	var near vfs.Asset
	for other, err := range c.Variants(a.Ref.GUID) {
		if err != nil {
			return other, err
		}
		if have = append(have, other.Ref.Variant.String()); have[len(have)-1] == name {
			return other, nil
		}
		if near.Ref.IsZero() && string(other.Ref.Variant.Usage()) == name {
			near = other
		}
	}
	if !near.Ref.IsZero() {
		return near, nil
	}
	// A catalog that cooks on demand can make one that nothing uses.
	if err := a.Ref.Variant.UnmarshalText([]byte(name)); err != nil {
		return a, err
	}
	other, err := c.Find(a.Ref)
	if errors.Is(err, fs.ErrNotExist) {
		err = diag.Errorf("extract.variant", "it was not cooked as %s", name).In(a.Path).Fix("use %s", strings.Join(have, ", "))
	}
	return other, err
}
