package cli

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/gibbon-engine/gibbon/cook"
	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/disk"
	"github.com/gibbon-engine/gibbon/extract"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// extraction is the extract command's flags.
type extraction struct {
	*app
	file, quality string
	from          []string
	mip           int
	variant       string
}

func (a *app) extractCommand() *cobra.Command {
	x := &extraction{app: a}
	cmd := command("extract REF -o FILE", "Write a cooked asset as "+strings.Join(extract.Extensions(), ", "), cobra.ExactArgs(1), func(args []string) error {
		if !slices.Contains(extract.Extensions(), strings.ToLower(filepath.Ext(x.file))) {
			return usagef("%q does not end in one of %s", x.file, strings.Join(extract.Extensions(), ", "))
		}
		if err := new(resource.Variant).UnmarshalText([]byte(x.variant)); err != nil && x.variant != "" {
			return usageError{err}
		}
		if err := a.spareSources(x.file); err != nil {
			return err
		}
		if x.from != nil {
			return x.fromBundles(args[0])
		}
		return a.locked(func(s *project.Session) error { return x.fromProject(s, args[0]) })
	})
	flags := cmd.Flags()
	flags.StringVarP(&x.file, "output", "o", "", "the `FILE` to write; its ending chooses the format")
	flags.StringArrayVar(&x.from, "from", nil, "read the bundle or build `PKG`, and not the project; repeat it to add a patch")
	flags.IntVar(&x.mip, "mip", 0, "take mip `N` of a texture")
	flags.StringVar(&x.variant, "variant", "", "take the variant `V` of a texture, such as color, normal or data")
	flags.StringVar(&x.quality, "quality", "", "cook at `QUALITY` (default that of the last cook)")
	cmd.Example = "  gibbon extract source/wood.png --mip 2 -o wood.png"
	_ = cmd.MarkFlagRequired("output") // The flag is defined above.
	return cmd
}

func (x *extraction) fromProject(s *project.Session, ref string) error {
	options := cook.Options{Cookers: x.Cookers, Quality: cook.LastQuality(s.Project)}
	var err error
	if x.quality != "" {
		if options.Quality, err = cooker.ParseQuality(x.quality); err != nil {
			return usageError{err}
		}
	}
	e, err := s.Current(x.ctx, x.dir, ref)
	if err != nil {
		return err
	}
	if !e.Cooks() {
		return diag.Errorf("extract.type", "a %s is not cooked to a file of its own", e.Type).In(e.Path).Fix("choose a texture, an icon, a font, a scene, a mesh, a material or a sound")
	}
	mount, err := cook.Mount(x.ctx, s.State, options)
	if err != nil {
		return err
	}
	return x.write(mount, e.GUID.String())
}

func (x *extraction) fromBundles(ref string) error {
	for i := range x.from {
		x.from[i] = x.abs(x.from[i])
	}
	mount, err := vfs.Open(x.from...)
	if err != nil {
		return err
	}
	defer mount.Close()
	name := ref
	if _, err = vfs.Lookup(mount, name); errors.Is(err, fs.ErrNotExist) {
		// A bundle knows no source's path, but a project round about may.
		_ = x.read(func(s *project.State) error { // Without one, the first answer stands.
			e, err := s.Resolve(x.dir, ref)
			if err == nil {
				name = e.GUID.String()
			}
			return err
		})
		_, err = vfs.Lookup(mount, name)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return diag.Errorf("asset.missing", "it is not in %s", strings.Join(x.from, " or ")).In(ref).Fix("`gibbon pkg ls` lists what is")
	}
	return x.write(mount, name)
}

func (x *extraction) write(mount vfs.Mount, name string) error {
	asset, err := vfs.Lookup(mount, name)
	if err == nil && x.variant != "" {
		asset, err = extract.Variant(mount, asset, x.variant)
	}
	if err != nil {
		return err
	}
	data, err := extract.File(mount, asset, strings.ToLower(filepath.Ext(x.file)), x.mip)
	if err == nil {
		err = diag.In(x.file, "io", disk.Replace(disk.OS{}, x.abs(x.file), data))
	}
	if err == nil {
		x.print(struct {
			File    string           `json:"file"`
			Bytes   int              `json:"bytes"`
			GUID    resource.GUID    `json:"guid"`
			Variant resource.Variant `json:"variant"`
		}{x.file, len(data), asset.Ref.GUID, asset.Ref.Variant}, func() { x.line("wrote %s from %s", x.file, asset.Path) })
	}
	return err
}
