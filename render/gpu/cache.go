package gpu

import (
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"unsafe"

	"github.com/zeebo/xxh3"

	"github.com/gibbon-engine/gibbon/render/vk"
)

// maxCache is the size past which a cache starts afresh. A driver never drops
// the pipelines of shaders that have since been edited.
const maxCache = 256 << 20

// A pipelineCache is the driver's compiled pipelines. Its file is their hash and
// then their bytes, since drivers do not all survive a damaged cache.
type pipelineCache struct {
	handle vk.PipelineCache
	path   string
	hash   uint64 // of what the file held
}

// UseCache keeps compiled pipelines in a folder, from this run to the next. Call it
// once, before any pipeline is made. A file that is damaged or cannot be written costs only time.
func (d *Device) UseCache(dir string) error {
	c := &d.cache
	if c.handle != 0 {
		return errors.New("the device has a pipeline cache already")
	}
	c.path = filepath.Join(dir, fmt.Sprintf("pipelines-%x", d.Adapter.cacheID))
	info := vk.PipelineCacheCreateInfo{SType: vk.StructureTypePipelineCacheCreateInfo}
	if data, err := os.ReadFile(c.path); err == nil && len(data) > 8 && len(data) < maxCache && binary.LittleEndian.Uint64(data) == xxh3.Hash(data[8:]) {
		c.hash, info.InitialDataSize, info.InitialData = binary.LittleEndian.Uint64(data), uintptr(len(data)-8), unsafe.Pointer(&data[8])
	}
	return d.vk.CreatePipelineCache(d.handle, &info, nil, &c.handle)
}

func (d *Device) closeCache() {
	if d.cache.handle != 0 {
		_ = d.saveCache() // the next run compiles again
		d.vk.DestroyPipelineCache(d.handle, d.cache.handle, nil)
	}
}

func (d *Device) saveCache() error {
	c := &d.cache
	var size uintptr
	if _, err := d.vk.GetPipelineCacheData(d.handle, c.handle, &size, nil); err != nil || size == 0 {
		return err
	}
	data := make([]byte, 8+size)
	if _, err := d.vk.GetPipelineCacheData(d.handle, c.handle, &size, unsafe.Pointer(&data[8])); err != nil {
		return err
	}
	data = data[:8+size]
	hash := xxh3.Hash(data[8:])
	if hash == c.hash {
		return nil
	}
	binary.LittleEndian.PutUint64(data, hash)
	// The hash makes up for a write that is cut short, or that meets another.
	return errors.Join(os.MkdirAll(filepath.Dir(c.path), 0o777), os.WriteFile(c.path, data, 0o666))
}
