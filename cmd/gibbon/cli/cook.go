package cli

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/gibbon-engine/gibbon/cook"
	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/cook/remote"
	"github.com/gibbon-engine/gibbon/cook/report"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/disk"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
)

func (a *app) cookCommand() *cobra.Command { return a.cookCommandOn(nil) }

func (a *app) cookCommandOn(farm *cook.Farm) *cobra.Command {
	options := cook.Options{Cookers: a.Cookers, Farm: farm}
	var quality, page string
	var explain, watch bool
	var cmd *cobra.Command
	cmd = command("cook", "Import what changed, and cook what the roots reach into build/", cobra.NoArgs, func([]string) (err error) {
		if options.Quality, err = cooker.ParseQuality(quality); err != nil {
			return usageError{err}
		}
		if ext := strings.ToLower(filepath.Ext(page)); page != "" && ext != ".html" && ext != ".htm" {
			return usagef("the report %q must end in .html", page)
		}
		options.Out, options.PatchFrom, options.Base = a.abs(options.Out), a.abs(options.PatchFrom), a.abs(options.Base)
		p, err := a.project()
		if err != nil {
			return err
		}
		if options.PatchFrom != "" {
			released, err := cook.OptionsOf(options.PatchFrom)
			if err != nil {
				return a.showCook(&cook.Result{Diagnostics: diag.List(err, "io")}, err, explain)
			}
			if !cmd.Flags().Changed("quality") {
				options.Quality = released.Quality
			}
			if !cmd.Flags().Changed("all") {
				options.All = released.All
			}
		}
		options.Details, p.Locked = page != "", nil
		show := func(result *cook.Result, err error) error {
			if result.Changed && !options.Frozen {
				a.adoptClone(p)
			}
			if result.Assets != nil {
				failure := a.writeReport(page, p, options, result)
				result.Diagnostics, err = append(result.Diagnostics, diag.List(failure, "report")...), errors.Join(err, failure)
			}
			return a.showCook(result, err, explain)
		}
		if !watch {
			return show(cook.Cook(a.ctx, p, options))
		}
		err = cook.Watch(a.ctx, p, options, func(result *cook.Result, err error) {
			_ = show(result, err) // It has been printed, and the next change may mend it.
			_ = a.out.Flush()     // Run reports a failure.
		})
		if errors.Is(err, context.Canceled) {
			return nil
		}
		return err
	})
	flags := cmd.Flags()
	flags.BoolVar(&options.All, "all", false, "make every resource a root")
	flags.StringVar(&quality, "quality", "default", "the texture `QUALITY`: fast, default or best")
	flags.StringVarP(&options.Out, "output", "o", "", "write into `DIR` and not build/")
	flags.BoolVar(&options.Frozen, "frozen", false, "fail where the project would have to change")
	flags.BoolVar(&explain, "explain", false, "say why each action ran")
	flags.StringVar(&options.PatchFrom, "patch-from", "", "write patches to the released build `BASE`: its manifest or its one bundle; --quality and --all default to its own")
	flags.StringVar(&options.Base, "base", "", "cook a mod against the released build `BASE`")
	flags.BoolVar(&watch, "watch", false, "cook again whenever a file changes; with --json, each cook writes a line")
	flags.StringVar(&page, "report", "", "write an HTML page about the build to `FILE`")
	addTeamFlags(cmd, &options.Remote)
	flags.BoolVar(&options.Remote.Write, "remote-cache-write", false, "store results in the team cache too; meant for CI")
	flags.Func("remote-cache-verify", "cook a `SHARE` of the team cache's hits again, such as 5%, to catch a wrong one", func(text string) (err error) {
		options.Remote.Verify, err = remote.ParseShare(text)
		return err
	})
	cmd.MarkFlagsMutuallyExclusive("patch-from", "base")
	cmd.Example = `  gibbon cook --quality best --report build/report.html
  gibbon cook --patch-from ../released/manifest.json -o ../patch`
	a.addJobFlags(cmd)
	cmd.SuggestFor = []string{"build", "pack"}
	return cmd
}

func addTeamFlags(cmd *cobra.Command, options *remote.Options) {
	cmd.Flags().StringVar(&options.URL, "remote-cache", "", "use the team cache at `URL`: http, https or s3, or off")
	cmd.Flags().DurationVar(&options.Wait, "remote-cache-wait", 0, "give the team cache up once it has cost `TIME` more than it saved (default 5s)")
}

func (a *app) writeReport(file string, p *project.Project, options cook.Options, result *cook.Result) error {
	page, err := report.HTML(a.ctx, p, options, result)
	if err != nil {
		return err
	}
	return diag.In(file, "io", disk.Replace(p.Disk, a.abs(file), page))
}

func (a *app) showCook(result *cook.Result, err error, explain bool) error {
	if errors.Is(err, context.Canceled) {
		return err
	}
	if !explain {
		result.Ran = nil
	}
	err = a.finish(result.Diagnostics, err)
	a.print(result, func() {
		for _, ran := range result.Ran {
			a.line("%s: %s", resource.VariantPath(ran.Path, ran.Variant), ran.Reason)
		}
		if result.Imported > 0 {
			a.line("imported %s", plural(result.Imported, "source"))
		}
		if t := result.Team; t != nil && (*t != (cook.TeamResult{}) || result.Cooked > 0) { // A wrong path only ever misses.
			a.line("team cache: downloaded %d, uploaded %d, verified %d, from the farm %d", t.Downloaded, t.Uploaded, t.Verified, t.Farmed)
		}
		if result.Packages == nil {
			a.line("the cook failed, and the previous build is as it was")
			return
		}
		a.line("cooked %d, cached %d in %s: %s (%s)", result.Cooked, result.Cached, result.Took.Round(time.Millisecond),
			cmp.Or(strings.Join(result.Packages, ", "), "nothing differs from the base"), resource.Size(result.Bytes))
	})
	return err
}
