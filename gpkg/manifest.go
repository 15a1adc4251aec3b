package gpkg

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/disk"
	"github.com/gibbon-engine/gibbon/resource"
)

// ManifestName is the file that lists the bundles of the build in its folder.
const ManifestName = "manifest.json"

// Manifest lists a build's bundles in mount order.
type Manifest struct {
	Version int `gibbon:"manifest"`
	Bundles []Listed
}

// Listed is one bundle of a build.
type Listed struct {
	// File is a name in the manifest's folder.
	File string
	ID   ID
	Size int64
	// Packages are those whose assets it holds: more than one where they share it.
	Packages []string
	// Needs are the files that hold what its assets refer to.
	Needs []string
	// Patches is the file that it patches.
	Patches string
	// Optional is set where the game starts without it.
	Optional bool
}

// Validate implements resource.Validator.
func (m *Manifest) Validate() error {
	if m.Version != 1 {
		return fmt.Errorf(`want "manifest": 1, found %d`, m.Version)
	}
	seen := map[string]bool{}
	for _, l := range m.Bundles {
		if seen[l.File] {
			return fmt.Errorf("the bundle %q is listed twice", l.File)
		}
		if seen[l.File] = true; !filepath.IsLocal(l.File) || strings.ContainsAny(l.File, `/\`) {
			return fmt.Errorf("the bundle %q is not in the manifest's folder", l.File)
		}
	}
	return nil
}

// Marshal returns the manifest's text.
func (m *Manifest) Marshal() ([]byte, error) {
	m.Version = 1
	v, err := resource.Encode(m)
	return v.AppendCanonical(nil), errors.Join(err, m.Validate())
}

// BuildArea is the folder of a build, as the cook changes it.
func BuildArea(d disk.Disk, dir string) disk.Area {
	return disk.Area{Disk: d, Root: dir, Stage: ".gibbon-stage"}
}

// Build is a set of open bundles.
type Build struct {
	// Manifest lists the bundles that are there.
	Manifest Manifest
	// Bundles matches Manifest.Bundles. Patches have not been given their bases: see [Chain].
	Bundles []*Bundle
	// Absent names the optional bundles that are not there.
	Absent []string
}

// IsBuild reports whether dir has a manifest.
func IsBuild(dir string) bool {
	_, err := os.Stat(BuildArea(nil, dir).Resolve()(ManifestName))
	return err == nil
}

var notABuild = diag.Diagnostic{
	Severity: diag.Error, Code: "gpkg.manifest", Cause: "this is not a bundle, a build's folder or its manifest",
	Remedy: "run `gibbon cook`, and name the build folder",
}

// ReadManifest reads the manifest in a file.
func ReadManifest(file string) (Manifest, error) {
	return readManifest(BuildArea(nil, filepath.Dir(file)).Resolve()(filepath.Base(file)), file)
}

func readManifest(file, name string) (Manifest, error) {
	var m Manifest
	text, err := os.ReadFile(file)
	if err != nil {
		return m, err
	}
	v, err := resource.ParseText(text)
	switch version := v.Get("manifest"); {
	case err != nil:
	case version.IsZero():
		err = notABuild
	case resource.Decode(version, &m.Version) == nil && m.Version > 1:
		err = diag.Errorf("gpkg.version", "%w: its manifest has format %d, and this Gibbon reads 1", ErrVersion, m.Version).Fix("update Gibbon")
	default:
		err = resource.Decode(v, &m)
	}
	return m, diag.In(name, "gpkg.manifest", err)
}

// OpenBuild opens a manifest, the folder that holds one, or a single bundle. A
// cook that was killed while it replaced the files is seen as having finished.
func OpenBuild(name string) (*Build, error) {
	if info, err := os.Stat(name); err == nil && info.IsDir() {
		if !IsBuild(name) {
			return nil, notABuild.In(name)
		}
		name = filepath.Join(name, ManifestName)
	} else if !strings.EqualFold(filepath.Ext(name), ".json") {
		b, err := Open(name)
		if err != nil {
			return nil, err
		}
		return &Build{Manifest: Manifest{Bundles: []Listed{{File: filepath.Base(name), ID: b.id, Size: b.Size()}}}, Bundles: []*Bundle{b}}, nil
	}
	dir := filepath.Dir(name)
	resolve := BuildArea(nil, dir).Resolve()
	m, err := readManifest(resolve(filepath.Base(name)), name)
	if err != nil {
		return nil, err
	}
	build := new(Build)
	absent := map[string]bool{}
	for _, l := range m.Bundles {
		if absent[l.Patches] {
			absent[l.File] = true
			continue
		}
		b, err := open(resolve(l.File), filepath.Join(dir, l.File))
		if errors.Is(err, fs.ErrNotExist) && l.Optional && l.Patches == "" {
			absent[l.File], build.Absent = true, append(build.Absent, filepath.Join(dir, l.File))
			continue
		}
		if err != nil {
			return nil, errors.Join(err, build.Close())
		}
		build.Manifest.Bundles, build.Bundles = append(build.Manifest.Bundles, l), append(build.Bundles, b)
	}
	for i, l := range build.Manifest.Bundles {
		if b := build.Bundles[i]; b.id != l.ID {
			err = diag.Errorf("gpkg.manifest", "this is not the bundle that %s lists", name).In(b.name).Fix("copy the whole build, or cook again")
		} else if i := slices.IndexFunc(l.Needs, func(file string) bool { return absent[file] }); i >= 0 {
			err = diag.Errorf("gpkg.manifest", "it needs %s, which is missing", l.Needs[i]).In(b.name).Fix("copy that bundle too")
		}
		if err != nil {
			return nil, errors.Join(err, build.Close())
		}
	}
	return build, nil
}

// Close closes every bundle.
func (b *Build) Close() (err error) {
	for _, bundle := range b.Bundles {
		err = errors.Join(err, bundle.Close())
	}
	return err
}
