package project

import (
	"context"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// The codes with which [Session.Save] refuses a file.
const (
	CodeReadOnly       diag.Code = "save.readonly"
	CodeChangedOutside diag.Code = "save.changed"
)

// Revised returns a header's own properties with the value at a path set to v,
// as [Session.Set] would leave them. An absent v takes the edit back. It checks
// nothing against the type.
func Revised(h *resource.Header, keys []string, v resource.Value) (resource.Value, error) {
	properties, err := edit(h.Properties, h.Effective(), keys, v)
	if h.Type == resource.TypeScene {
		properties = pruned(resource.Mergeable(properties))
	}
	return properties, err
}

// SettingsValue returns gibbon.json as it is written, without its comments.
func (s *State) SettingsValue() resource.Value { return s.settings.value }

// CheckSettingsValue returns the error that reading v from gibbon.json would give.
func CheckSettingsValue(v resource.Value) error {
	_, err := parseSettings(v.AppendCompact(nil))
	return err
}

// Revision replaces what people wrote in a resource or, with a zero guid, in gibbon.json.
type Revision struct {
	GUID resource.GUID
	// Was is what the file held when the editing began, and Now what it is to hold.
	Was, Now resource.Value
}

// Save writes revisions in one transaction, and returns an error or nil for each.
// A file that is read-only, or that no longer holds what it did, is left as it
// is, and does not stop the others. What a re-import changed meanwhile is kept.
func (s *Session) Save(ctx context.Context, revisions []Revision) []error {
	c := s.begin()
	defer c.Abort()
	errs := make([]error, len(revisions))
	for i, r := range revisions {
		if r.GUID.IsZero() {
			errs[i] = s.reviseSettings(c, r)
		} else {
			errs[i] = s.reviseResource(c, r)
		}
	}
	err := s.commit(ctx, c)
	for i := range errs {
		if errs[i] == nil {
			errs[i] = err
		}
	}
	return errs
}

// Writable refuses a read-only file. A commit renames, which would replace one, so
// the system cannot be left to refuse.
func (p *Project) Writable(name string) error {
	info, err := os.Stat(p.Abs(name))
	if err == nil && info.Mode().Perm()&0o200 == 0 {
		err = diag.Errorf(CodeReadOnly, "the file is read-only, and is left as it is").Wrapping(fs.ErrPermission).
			Fix("check it out or make it writable, and try again")
	}
	return diag.In(name, "io", err)
}

// mayRevise refuses a file that is not the editor's to replace.
func (s *Session) mayRevise(name string, holds resource.Value, r Revision) error {
	if err := s.Writable(name); err != nil {
		return err
	}
	if !holds.Equal(r.Was) && !holds.Equal(r.Now) {
		return diag.Errorf(CodeChangedOutside, "the file was changed outside the editor, and is left as it is").In(name).
			Fix("merge your changes into it, or discard them")
	}
	return nil
}

func (s *Session) reviseResource(c *change, r Revision) error {
	e, err := s.Resolve("", r.GUID.String())
	if err != nil {
		return err
	}
	return s.rewrite(c, e, e.Path, func(h *resource.Header) error {
		err := s.mayRevise(e.Path, h.Properties, r)
		if h.Properties = r.Now; err == nil && h.Type == resource.TypeScene {
			_, err = s.scenes().expand(h)
		}
		return err
	})
}

func (s *Session) reviseSettings(c *change, r Revision) error {
	was, file := s.settings.value, c.settings
	err := s.mayRevise(SettingsName, was, r)
	for _, m := range slices.Concat(was.Members, r.Now.Members) {
		if v := r.Now.Get(m.Name); err == nil && !v.Equal(file.value.Get(m.Name)) {
			// A budget and the package that it names are sound only together.
			file, _ = file.with("/"+m.Name, v)
		}
	}
	if err == nil {
		file, err = parseSettings(file.text)
	}
	if err == nil {
		c.settings = file
	}
	return err
}

// SourceFile returns where a source lies on this machine, or nothing if that is not known.
func (p *Project) SourceFile(source vfs.Source) string {
	if source.Outside || source.Path == "" {
		return p.outside()[source.Path]
	}
	return p.Abs(source.Path)
}

// NewFolder makes an empty folder below content/.
func (s *Session) NewFolder(name string) error {
	if !strings.HasPrefix(name, ContentDir+"/") || safePath(name) != name {
		return diag.Errorf("path.destination", "%q is not a name below %s/ that every system allows", name, ContentDir)
	}
	taken, free := s.namespace().claim(name)
	if !free {
		return diag.Errorf("path.destination", "it exists").In(taken).Fix("choose another name")
	}
	return diag.In(name, "io", s.Disk.MkdirAll(s.Abs(taken)))
}
