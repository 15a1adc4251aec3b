package gpkg

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/edsrzf/mmap-go"
	"github.com/zeebo/xxh3"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/pages"
	"github.com/gibbon-engine/gibbon/resource"
)

// Bundle is an open bundle. A patch shows its base's entries too, once it has
// been given the base.
type Bundle struct {
	name    string
	data    []byte
	mapping mmap.MMap
	trailer
	records, ranks, names []byte
	base                  *Bundle
}

// Open maps the bundle in a file, which may be replaced but not changed while it is open.
func Open(name string) (*Bundle, error) { return open(name, name) }

func open(file, name string) (*Bundle, error) {
	f, err := os.Open(file)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return nil, err
	}
	if info.Size() == 0 || info.IsDir() {
		return Load(name, nil)
	}
	mapping, err := mmap.Map(f, mmap.RDONLY, 0)
	if err != nil {
		return nil, &fs.PathError{Op: "map", Path: file, Err: err}
	}
	b, err := Load(name, mapping)
	if err != nil {
		return nil, errors.Join(err, mapping.Unmap())
	}
	b.mapping = mapping
	return b, nil
}

// Load opens a bundle that is in memory. Errors call it name.
func Load(name string, data []byte) (*Bundle, error) {
	b := &Bundle{name: name, data: data}
	if resource.IsLFSPointer(data) {
		return nil, diag.In(name, "", resource.VersionControlFault(data))
	}
	if !bytes.HasPrefix(data, []byte(magic)) {
		if ext := filepath.Ext(name); ext != "" && !strings.EqualFold(ext, Extension) {
			return nil, diag.Errorf("gpkg.damaged", "it is not a bundle").Wrapping(ErrDamaged).In(name).
				Fix("name the folder that `gibbon cook` wrote; `gibbon run FILE` plays a project's scene or model")
		}
		return nil, b.damaged("", "it does not begin as a bundle does")
	}
	if len(data) < headerSize {
		return nil, b.damaged("", "its end is missing")
	}
	end := uint64(max(len(data)-trailerSize, 0))
	tail := data[end:]
	whole := end >= headerSize && bytes.HasSuffix(data, []byte(magic))
	sound := whole && xxh3.Hash(tail[:sumOffset]) == le.Uint64(tail[sumOffset:])
	version := le.Uint64(data[len(magic):]) // A later format may end in any way.
	if sound {
		version = uint64(le.Uint16(tail[28:]))
	}
	switch {
	case version != FormatVersion:
		return nil, diag.Errorf("gpkg.version", "%w: it has format %d, and this Gibbon reads %d", ErrVersion, version, FormatVersion).
			In(name).Fix("update Gibbon")
	case !whole:
		return nil, b.damaged("", "its end is missing")
	case !sound:
		return nil, b.damaged("", "its trailer does not match its checksum")
	}
	b.trailer = parseTrailer(tail)
	if !bytes.HasPrefix(data, fileHeader()) || b.count > end/recordSize || b.namesSize > end || b.indexOffset < headerSize || b.indexOffset > end ||
		b.indexOffset+b.count*(recordSize+rankSize)+b.namesSize != end {
		return nil, b.damaged("", "its parts do not fit its size")
	}
	b.setIndex(data[b.indexOffset:end])
	return b, nil
}

func (b *Bundle) setIndex(index []byte) {
	b.records, index = index[:b.count*recordSize], index[b.count*recordSize:]
	b.ranks, b.names = index[:b.count*rankSize], index[b.count*rankSize:]
}

func (b *Bundle) damaged(place, format string, args ...any) error {
	d := diag.Errorf("gpkg.damaged", "%w: %s", ErrDamaged, fmt.Sprintf(format, args...))
	return d.In(b.name).At("%s", place).Fix("cook, copy or download it again")
}

// Close unmaps the bundle and its bases. Their entries must not be read afterwards.
func (b *Bundle) Close() (err error) {
	if b.base != nil {
		err = b.base.Close()
	}
	if b.mapping != nil {
		err = errors.Join(err, b.mapping.Unmap())
	}
	*b = Bundle{name: b.name}
	return err
}

// Name returns the name that the bundle was opened by.
func (b *Bundle) Name() string { return b.name }

// ID returns the bundle's identity.
func (b *Bundle) ID() ID { return b.id }

// Info returns what the bundle says of itself.
func (b *Bundle) Info() Info { return b.info }

// Size returns the size of the file.
func (b *Bundle) Size() int64 { return int64(len(b.data)) }

// WriteTo copies the file.
func (b *Bundle) WriteTo(w io.Writer) (int64, error) { return bytes.NewReader(b.data).WriteTo(w) }

// Base returns the bundle that a patch was given, or nil.
func (b *Bundle) Base() *Bundle { return b.base }

// SetBase gives a patch its base, which it then owns. Any other bundle is refused.
func (b *Bundle) SetBase(base *Bundle) error {
	if base == nil || base.id != b.info.Base {
		return diag.Errorf("gpkg.base", "%w: it patches the bundle %s, which is not mounted before it", ErrWrongBase, b.info.Base.Short()).
			In(b.name).Fix("give the bundle that it was cooked against first, or cook the patch again")
	}
	b.base = base
	return nil
}

// Entry is one cooked asset. It is valid until its bundle is closed.
type Entry struct {
	Name
	// Removed is set where a patch takes the asset away. It has no type or path then.
	Removed bool
	blob    Blob
	bundle  *Bundle
	rank    int
	offset  uint64
}

// Size returns the size of the payload.
func (e *Entry) Size() int64 { return e.blob.Size }

// Blob returns the entry as it is stored, unchecked. It shares the bundle's memory.
func (e *Entry) Blob() Blob { return e.blob }

// Bundle returns the bundle that holds the entry.
func (e *Entry) Bundle() *Bundle { return e.bundle }

// Done says that the entry will not be read again soon, so that a pass over a
// large bundle does not keep all of it resident.
func (e *Entry) Done() {
	if e.bundle.mapping != nil && len(e.blob.Data) >= ChunkSize {
		pages.Drop(e.blob.Data)
	}
}

// ReadAt implements io.ReaderAt on the payload, touching only the chunks that it needs.
func (e *Entry) ReadAt(p []byte, offset int64) (int, error) {
	if offset < 0 {
		return 0, fs.ErrInvalid
	}
	n := int(max(min(int64(len(p)), e.blob.Size-offset), 0))
	if err := e.blob.read(p[:n], uint64(offset), e.readBase); errors.Is(err, errChunk) {
		return 0, e.bundle.damaged(e.Path, "%v", err)
	} else if err != nil {
		return 0, err
	}
	if n < len(p) {
		return n, io.EOF
	}
	return n, nil
}

func (e *Entry) readBase(p []byte, offset int64) error {
	if e.bundle.base == nil {
		return e.bundle.SetBase(nil)
	}
	old, err := e.bundle.base.Find(e.Ref)
	if err == nil {
		_, err = old.ReadAt(p, offset)
	}
	if err != nil && !errors.Is(err, ErrDamaged) {
		return errChunk
	}
	return err
}

// Read returns the whole payload.
func (e *Entry) Read() ([]byte, error) {
	payload := make([]byte, e.blob.Size)
	_, err := e.ReadAt(payload, 0)
	return payload, err
}

// Check compares the index with the bundle's id and every stored byte with its
// checksum. Unlike Verify, it decodes nothing.
func (b *Bundle) Check() error {
	if err := b.checkID(); err != nil {
		return err
	}
	for e, err := range b.Own() {
		if err = cmp.Or(err, e.checkChunks()); err != nil {
			return err
		}
		e.Done()
	}
	return nil
}

func (b *Bundle) checkID() error {
	if sha256.Sum256(b.data[b.indexOffset:len(b.data)-trailerSize+factsSize]) != b.id {
		return b.damaged("", "its index does not match its id")
	}
	return nil
}

func (e *Entry) checkChunks() error {
	for i := range e.blob.Chunks {
		if _, _, err := e.blob.chunk(i); err != nil {
			return e.bundle.damaged(e.Path, "%v", err)
		}
	}
	return nil
}

// Verify checks the index against the bundle's id, and every payload against
// its digest, and joins all that is wrong. In a patch that lacks its base, it
// checks the stored bytes of the entries that need one.
func (b *Bundle) Verify() error {
	errs := []error{cmp.Or(b.checkID(), b.checkOrder())}
	buf := make([]byte, 8*ChunkSize)
	for e, err := range b.Own() {
		if err == nil && !e.Removed {
			err = e.verify(buf)
			e.Done()
		}
		errs = append(errs, err)
	}
	return errors.Join(errs...)
}

func (e *Entry) verify(buf []byte) error {
	if e.bundle.base == nil && e.blob.needsBase() {
		return e.checkChunks()
	}
	var sum xxh3.Hasher
	if _, err := io.CopyBuffer(&sum, io.NewSectionReader(e, 0, e.Size()), buf); err != nil {
		return err
	}
	if sum.Sum128().Bytes() != e.blob.Digest {
		return e.bundle.damaged(e.Path, "the payload does not match its digest")
	}
	return nil
}

// Chain gives each patch among bundles its base, which must come before it, and
// returns the bundles that no patch covers, in the order of their first bases.
// They own the others.
func Chain(bundles []*Bundle) ([]*Bundle, error) {
	var tops []*Bundle
	for _, b := range bundles {
		if b.info.Base.IsZero() {
			tops = append(tops, b)
			continue
		}
		i := slices.IndexFunc(tops, func(top *Bundle) bool { return top.id == b.info.Base })
		if i < 0 {
			return nil, b.SetBase(nil)
		}
		b.base, tops[i] = tops[i], b
	}
	return tops, nil
}

// CheckDataVersion refuses payloads that this engine cannot read.
func CheckDataVersion(file string, version int) error {
	if version == resource.DataVersion {
		return nil
	}
	return diag.Errorf("gpkg.version", "%w: it was cooked for data version %d, and this engine reads %d", ErrVersion, version, resource.DataVersion).
		In(cmp.Or(file, "the bundle")).Fix("cook it again with the Gibbon that this player came with")
}
