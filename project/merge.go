package project

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/resource"
)

// The three versions of a file in a merge.
const (
	baseSide = iota
	ourSide
	theirSide
)

// MergeFiles is a merge driver for git. It merges three versions of a resource without
// a payload, property by property, into the file of ours, and may overwrite the others.
// What both sides changed is left between conflict markers, and is an error.
// Comments are merged too. Text that cannot be parsed is merged by its lines.
func MergeFiles(ctx context.Context, baseFile, ourFile, theirFile string) error {
	files := [3]string{baseSide: baseFile, ourSide: ourFile, theirSide: theirFile}
	var versions [3]resource.Value
	var texts [3][]byte
	parsed, loose := true, false
	for side, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		if versions[side], err = resource.ParseValue(text); err != nil {
			versions[side], err = resource.ParseText(text)
			loose = true
		}
		texts[side], parsed = text, parsed && err == nil && versions[side].Kind == resource.Object
	}
	// Each side takes all that merges, so that git is left with the true conflicts.
	agree := parsed
	for side := 0; parsed && side < len(files); side++ {
		merged := mergeMembers(versions, func(name string, v [3]resource.Value) resource.Value {
			m, clean := mergeValues(v, side, name == "properties") // What an import wrote belongs together.
			agree = agree && clean
			return m
		})
		text := merged.AppendCanonical(nil)
		var err error
		if loose {
			if text, err = resource.MergeComments(text, texts[baseSide], texts[ourSide], texts[theirSide]); err != nil {
				return err
			}
		}
		if err = os.WriteFile(files[side], text, 0o666); err != nil {
			return err
		}
	}
	if agree {
		return nil
	}
	out, err := exec.CommandContext(ctx, "git", "merge-file", "-L", "ours", "-L", "base", "-L", "theirs", "--", ourFile, baseFile, theirFile).CombinedOutput()
	exit, _ := errors.AsType[*exec.ExitError](err)
	switch {
	case err == nil && !parsed:
		return nil
	case err == nil || exit != nil && exit.ExitCode() > 0 && exit.ExitCode() < 128: // It counts the conflicts.
		return diag.Errorf("vcs.conflict", "both sides changed the same property or node").Fix("keep one side of each conflict, and `git add` the file")
	}
	return fmt.Errorf("git merge-file failed: %w: %s", err, out)
}

// mergeValues returns the merge of three versions, taking one side's where they
// conflict, and whether they did not. With deep it merges objects by their members.
func mergeValues(v [3]resource.Value, side int, deep bool) (merged resource.Value, clean bool) {
	switch {
	case v[theirSide].Equal(v[baseSide]) || v[theirSide].Equal(v[ourSide]):
		return v[ourSide], true
	case v[ourSide].Equal(v[baseSide]):
		return v[theirSide], true
	case deletes(v[ourSide], v[baseSide]) != deletes(v[theirSide], v[baseSide]):
		return v[side], false // Merged by members, the other side's edit would go with the node.
	case !deep || v[ourSide].Kind != resource.Object || v[theirSide].Kind != resource.Object || !v[ourSide].Get("$ref").IsZero() || !v[theirSide].Get("$ref").IsZero():
		return v[side], false
	}
	clean = true
	merged = mergeMembers(v, func(_ string, v [3]resource.Value) resource.Value {
		m, ok := mergeValues(v, side, true)
		clean = clean && ok
		return m
	})
	return merged, clean
}

// deletes reports whether a node is removed that was not in the base.
func deletes(node, base resource.Value) bool {
	return resource.Removed(node) && !resource.Removed(base)
}

// mergeMembers keeps the order of ours. A member that only theirs has follows the one
// that it follows there.
func mergeMembers(v [3]resource.Value, merge func(name string, v [3]resource.Value) resource.Value) resource.Value {
	byName := map[string][3]resource.Value{}
	for side, object := range v {
		for _, m := range object.Members {
			versions := byName[m.Name]
			versions[side] = m.Value
			byName[m.Name] = versions
		}
	}
	var names []string
	following, last := map[string][]string{}, -1
	for i, m := range v[theirSide].Members {
		switch {
		case !byName[m.Name][ourSide].IsZero():
			last = i
		case last < 0:
			names = append(names, m.Name)
		default:
			following[v[theirSide].Members[last].Name] = append(following[v[theirSide].Members[last].Name], m.Name)
		}
	}
	for _, m := range v[ourSide].Members {
		names = append(append(names, m.Name), following[m.Name]...)
	}
	merged := resource.Value{Kind: resource.Object}
	for _, name := range names {
		merged.Members = append(merged.Members, resource.Member{Name: name, Value: merge(name, byName[name])})
	}
	merged.Members = slices.DeleteFunc(merged.Members, func(m resource.Member) bool { return m.Value.IsZero() })
	return merged
}
