package cli

import (
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/gibbon-engine/gibbon/internal/addon"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/render"
	"github.com/gibbon-engine/gibbon/resource"
)

// completeAll teaches shells the arguments and flags of cmd and all below it. What
// each takes is read from its placeholder in the help, so that the two agree.
func (a *app) completeAll(cmd *cobra.Command) {
	for _, child := range cmd.Commands() {
		a.completeAll(child)
	}
	cmd.LocalFlags().VisitAll(func(f *pflag.Flag) {
		if placeholder, _ := pflag.UnquoteUsage(f); f.NoOptDefVal == "" {
			_ = cmd.RegisterFlagCompletionFunc(f.Name, a.completer(placeholder)) // It fails only for a flag that has one.
		}
	})
	words := strings.Fields(cmd.Use)[1:]
	if i := slices.IndexFunc(words, func(w string) bool { return strings.HasPrefix(w, "-") }); i >= 0 {
		words = words[:i]
	}
	cmd.ValidArgsFunction = func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		for i, word := range words {
			if i == len(args) || strings.Contains(word, "...") {
				return a.completer(strings.Trim(word, "[]."))(cmd, args, typed)
			}
		}
		return nil, cobra.ShellCompDirectiveNoFileComp
	}
}

// completer returns what offers the values of a placeholder.
func (a *app) completer(placeholder string) cobra.CompletionFunc {
	return func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		var offers []string
		switch placeholder {
		case "DIR":
			return nil, cobra.ShellCompDirectiveFilterDirs
		case "QUALITY":
			offers = []string{"fast", "default", "best"}
		case "SYSTEM":
			offers = []string{"linux", "windows", "macos"}
		case "PROCESSOR":
			offers = []string{"amd64", "arm64"}
		case "VIEW":
			offers = strings.Split(render.DebugNames, ", ")
		case "TYPE":
			offers = project.Options{Registry: a.registry}.NewTypes()
		case "ADD-ON...|git":
			offers = []string{gitSetup}
			for _, s := range addon.List() {
				offers = append(offers, s.Name)
			}
		case "T":
			offers = a.offered(cmd, knownTypes)
		case "KEY=VALUE":
			offers = a.offered(cmd, func(s *project.State) []string { return a.keys(s, args) })
		case "REF", "REF|project":
			offers = a.offered(cmd, func(s *project.State) []string { return nextNames(s, typed) })
			if _, other, ok := strings.Cut(placeholder, "|"); ok {
				offers = append(offers, other)
			}
		case "N", "NAME", "SIZE", "MIB", "TIME", "SHARE", "URL", "WxH":
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
		offers = slices.DeleteFunc(offers, func(offer string) bool { return !strings.HasPrefix(offer, typed) })
		switch {
		case len(offers) == 0:
			return nil, cobra.ShellCompDirectiveDefault // Files.
		case strings.HasSuffix(offers[0], "/") || strings.HasSuffix(offers[0], "="):
			return offers, cobra.ShellCompDirectiveNoFileComp | cobra.ShellCompDirectiveNoSpace
		}
		return offers, cobra.ShellCompDirectiveNoFileComp
	}
}

// offered returns what list finds in the project, and nothing where there is none to read.
func (a *app) offered(cmd *cobra.Command, list func(*project.State) []string) (offers []string) {
	// Cobra parses a line that it completes twice, so each -C is there twice.
	dirs, _ := cmd.Flags().GetStringArray("directory")
	if a.enter(dirs[:len(dirs)/2]) == nil {
		_ = a.read(func(s *project.State) error { // The command itself will say what is wrong.
			offers = list(s)
			return nil
		})
	}
	return offers
}

// nextNames returns the resources, sources and folders of them that begin with typed, down to the next slash.
func nextNames(s *project.State, typed string) []string {
	names := map[string]bool{}
	for i := range s.Index.Entries {
		e := &s.Index.Entries[i]
		paths := []string{e.Path}
		if e.Main() && !e.Source().Outside {
			paths = append(paths, e.Source().Path)
		}
		for _, name := range paths {
			if rest, ok := strings.CutPrefix(name, typed); ok {
				if end := strings.IndexByte(rest, '/'); end >= 0 {
					name = name[:len(typed)+end+1]
				}
				names[name] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(names))
}

// keys returns what can be set on the first of args, each with its equals sign.
func (a *app) keys(s *project.State, args []string) (keys []string) {
	var fields []resource.Field
	if len(args) > 0 && args[0] == "project" {
		fields = project.SettingsFields()
	} else if len(args) > 0 {
		if e, err := s.Resolve(a.dir, args[0]); err == nil {
			fields = s.Registry.Fields(e.Type)
		}
	}
	for _, f := range fields {
		if !f.ReadOnly {
			keys = append(keys, f.Name+"=")
		}
	}
	return keys
}
