package cli

import (
	"errors"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/disk"
	"github.com/gibbon-engine/gibbon/gpkg"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

func (a *app) pkgCommand() *cobra.Command {
	var dir string
	unpack := command("unpack PKG... -o DIR", "Write the assets as a loose folder that the player mounts", cobra.MinimumNArgs(1), func(args []string) error {
		return a.unpack(args, dir)
	})
	unpack.Flags().StringVarP(&dir, "output", "o", "", "the `DIR` to write into")
	_ = unpack.MarkFlagRequired("output") // The flag is defined above.
	return family("pkg", "Work on bundles, without a project; PKG is a bundle, a manifest or a build's folder",
		command("ls PKG...", "List what each bundle holds", cobra.MinimumNArgs(1), func(args []string) error { return a.withBundles(args, a.pkgList) }),
		command("verify PKG...", "Check every byte; give a patch's base before it", cobra.MinimumNArgs(1), func(args []string) error { return a.withBundles(args, a.pkgVerify) }),
		command("diff OLD NEW", "List by asset what a player who has OLD would download", cobra.ExactArgs(2), a.pkgDiff),
		unpack)
}

// withBundles runs do on the bundles that names hold.
func (a *app) withBundles(names []string, do func([]*gpkg.Bundle) error) error {
	all := new(gpkg.Build)
	defer all.Close()
	var errs []error
	for _, name := range names {
		build, err := gpkg.OpenBuild(a.abs(name))
		if errs = append(errs, err); err == nil {
			all.Bundles = append(all.Bundles, build.Bundles...)
		}
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}
	return do(all.Bundles)
}

// packed is how an asset of a bundle is shown.
type packed struct {
	GUID    resource.GUID    `json:"guid"`
	Variant resource.Variant `json:"variant"`
	Type    string           `json:"type"`
	Path    string           `json:"path"`
}

func packedOf(n gpkg.Name) packed { return packed{n.Ref.GUID, n.Ref.Variant, n.Type, n.Path} }

func (a *app) pkgList(bundles []*gpkg.Bundle) error {
	type row struct {
		packed
		Size    int64  `json:"size"`
		Stored  int    `json:"stored"`
		Removed bool   `json:"removed,omitzero"`
		Bundle  string `json:"bundle"`
	}
	var rows []row
	var errs []error
	for _, b := range bundles {
		for e, err := range b.Own() {
			if err != nil {
				errs = append(errs, err)
				continue
			}
			rows = append(rows, row{packedOf(e.Name), e.Size(), len(e.Blob().Data), e.Removed, b.Name()})
		}
	}
	a.print(rows, func() {
		a.table(len(rows), func(i int, cells []string) []string {
			r := &rows[i]
			if r.Removed {
				return append(cells, r.GUID.String(), "removed", "", "", r.Variant.String())
			}
			return append(cells, r.GUID.String(), r.Type, strconv.FormatInt(r.Size, 10), strconv.Itoa(r.Stored), r.Path)
		})
	})
	return errors.Join(errs...)
}

func (a *app) pkgVerify(bundles []*gpkg.Bundle) error {
	type verdict struct {
		File string  `json:"file"`
		ID   gpkg.ID `json:"id"`
		OK   bool    `json:"ok"`
	}
	var out struct {
		Bundles     []verdict         `json:"bundles"`
		Diagnostics []diag.Diagnostic `json:"diagnostics"`
	}
	if _, err := gpkg.Chain(bundles); err != nil && len(bundles) > 1 {
		return err
	} else if err != nil {
		out.Diagnostics = append(out.Diagnostics, diag.Notef("gpkg.base", "it is a patch, and what it takes from its base is not checked").
			In(bundles[0].Name()).Fix("name the base before it"))
	}
	for _, b := range bundles {
		err := b.Verify()
		out.Bundles, out.Diagnostics = append(out.Bundles, verdict{b.Name(), b.ID(), err == nil}), append(out.Diagnostics, diag.List(err, "")...)
	}
	err := a.finish(out.Diagnostics, diag.Failures(out.Diagnostics))
	a.print(out, func() {
		for _, v := range out.Bundles {
			if v.OK {
				a.line("%s is sound", v.File)
			}
		}
	})
	return err
}

func (a *app) pkgDiff(args []string) error {
	return a.withBundles(args[:1], func(old []*gpkg.Bundle) error {
		return a.withBundles(args[1:], func(now []*gpkg.Bundle) error {
			from, err := gpkg.Chain(old)
			if err != nil {
				return err
			}
			if len(now) > 0 && !now[0].Info().Base.IsZero() { // NEW is a patch to OLD.
				now = slices.Concat(old, now)
			}
			to, err := gpkg.Chain(now)
			if err != nil {
				return err
			}
			changes, err := gpkg.Diff(from, to)
			if err == nil {
				a.showDiff(changes)
			}
			return err
		})
	})
}

func (a *app) showDiff(changes []gpkg.Change) {
	type row struct {
		Change gpkg.ChangeKind `json:"change"`
		packed
		Bytes int64 `json:"bytes"`
	}
	var out struct {
		Assets []row `json:"assets"`
		Bytes  int64 `json:"bytes"`
	}
	for _, c := range changes {
		out.Assets, out.Bytes = append(out.Assets, row{c.Kind, packedOf(c.Name), c.Download}), out.Bytes+c.Download
	}
	a.print(out, func() {
		a.table(len(changes), func(i int, cells []string) []string {
			return append(cells, string(changes[i].Kind), resource.Size(changes[i].Download).String(), changes[i].Path)
		})
		a.line("%s to download for %s", resource.Size(out.Bytes), plural(len(changes), "asset"))
	})
}

func (a *app) unpack(names []string, dir string) error {
	if p, err := a.project(); err == nil && p.HoldsAssets(a.abs(dir)) {
		return diag.Errorf("path.destination", "the project's assets are kept there, and cooked ones are no resources").In(dir).
			Fix("unpack into a folder of its own; `gibbon extract` makes files that can be imported")
	}
	for i := range names {
		names[i] = a.abs(names[i])
	}
	mount, err := vfs.Open(names...)
	if err != nil {
		return err
	}
	defer mount.Close()
	count, err := vfs.Unpack(a.ctx, mount, disk.OS{}, a.abs(dir))
	if err == nil {
		a.print(map[string]int{"assets": count}, func() { a.line("wrote %s to %s", plural(count, "asset"), dir) })
	}
	return err
}
