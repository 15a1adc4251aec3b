// Package cooker is the contract between the cook and the code that cooks one
// type of resource.
//
// A cooker is a pure function of its [Job]: it sees no path, time or guid of its own, and
// gives the same bytes on any machine and for any number of workers. One
// Cooker may run many jobs at once.
package cooker

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/resource"
)

// Quality trades cook time for fidelity. The zero value is Default.
type Quality uint8

// The qualities. Bundles store these numbers.
const (
	Default Quality = iota
	Fast
	Best
)

var qualityNames = []string{"default", "fast", "best"}

func (q Quality) String() string { return qualityNames[q] }

// ParseQuality reads the name of a quality.
func ParseQuality(name string) (Quality, error) {
	i := slices.Index(qualityNames, name)
	if i < 0 {
		return Default, fmt.Errorf("quality %q is not one of fast, default, best", name)
	}
	return Quality(i), nil
}

// Cooker cooks one type of resource.
type Cooker struct {
	Type string
	// Version is part of the action key. Raise it whenever the output changes.
	Version int
	// Codecs are the other things that shape the output, whose versions join the
	// key: a Go module's path, "std" for the standard library, or any fixed text
	// that has a space in it, such as an add-on's name and pinned version.
	Codecs []string
	// Tools, for a text asset's cooker, returns more such text that takes time to
	// find out. It is called only where a project has an asset for the cooker.
	Tools func() string
	// Reads names the types of the other resources that Cook reads. It is given those
	// that the resource refers to, and that they do in turn, and their content joins
	// the key. A scene leads only to the scenes that it places. The payload's size that
	// Memory and Effort are told includes theirs. In a mod it is also given the game's:
	// those of types that have no cooker, and meshes with only their triangles.
	Reads []string
	// UsesQuality is set where Job.Quality changes the output.
	UsesQuality bool
	// Memory estimates, from the header alone, the most bytes that Cook holds at
	// once, the payload and the result included.
	Memory func(properties resource.Value, payloadSize int64) int64
	// Effort, where set, estimates how long Cook takes on one core, to within a few
	// times. It decides what is too quick to ask a team cache for, and how a farm
	// batches, and never shapes the output. Calling properties reads the header.
	// Without it, a job counts as 100 ms.
	Effort func(payloadSize int64, quality Quality, properties func() resource.Value) time.Duration
	// Cook returns the cooked asset, as resource.Pack makes it. It checks ctx
	// often enough to stop within a tenth of a second.
	Cook func(ctx context.Context, job *Job) ([]byte, error)
	// Check, which only the cooker of a language's module may have, returns a test
	// of a resource against the cooked module. It is applied to each resource that
	// names something which the module declares, or whose type is such a name. typeOf
	// gives the type of the resource with a guid, or nothing.
	Check func(cooked []byte, registry *resource.Registry, typeOf func(resource.GUID) string) (func(typ string, properties resource.Value) error, error)
}

// PerByte returns a [Cooker.Effort] that goes by the payload's size alone.
func PerByte(cost time.Duration) func(int64, Quality, func() resource.Value) time.Duration {
	return func(payloadSize int64, _ Quality, _ func() resource.Value) time.Duration {
		return time.Duration(payloadSize) * cost
	}
}

// Job is all that a cooker may read.
type Job struct {
	// Properties are the resource's, edits applied and variants bound.
	Properties resource.Value
	// Payload is valid until Cook returns, and must not be changed or returned.
	Payload []byte
	// Inputs are the resources of [Cooker.Reads] that there are, in order of guid.
	Inputs []Input
	// Sources are a text asset's files: those of a module in order, or the file and
	// then all that it includes. Only a module's output may depend on their paths.
	Sources []resource.Source
	// Registry is set along with Sources. Its signature is part of a module's key.
	Registry *resource.Registry
	Variant  resource.Variant
	Quality  Quality
	// Spread, where set, is what Parallel uses to reach idle workers.
	Spread func(n int, do func(i int))
	// Alloc, where set, is what Buffer uses.
	Alloc func(size int) []byte
	// Recall, where set, returns what do does, now or in an earlier job of this version
	// of the cooker on this machine. So a part of the work that an edit leaves alone is not
	// done again. Its name must be a SHA-256 of all that shapes the part. An error is not
	// kept, and nor are notes. It is safe to call from Parallel.
	Recall func(name [sha256.Size]byte, do func() ([]byte, error)) ([]byte, error)

	// Notes is for the cooker's warnings. They are stored with the result and
	// shown again on a cache hit.
	Notes []diag.Diagnostic
}

// Input is another resource that a job reads. Its fields are as a [Job]'s.
type Input struct {
	GUID       resource.GUID
	Type       string
	Properties resource.Value
	Payload    []byte
}

// Input returns the input with a guid, or nil.
func (j *Job) Input(guid resource.GUID) *Input {
	if i, ok := slices.BinarySearchFunc(j.Inputs, guid, func(in Input, guid resource.GUID) int { return in.GUID.Compare(guid) }); ok {
		return &j.Inputs[i]
	}
	return nil
}

// Parallel calls do for each i below n, on as many workers as are idle, and
// returns when all calls have. Calls start in order of i; with no idle worker
// they run one after another. Each should be worth 50 microseconds or more.
func (j *Job) Parallel(n int, do func(i int)) {
	if j.Spread != nil {
		j.Spread(n, do)
		return
	}
	for i := range n {
		do(i)
	}
}

// Buffer returns size bytes of undefined content, for scratch or for the result.
// The cook reuses them once it has stored the result, which spares large jobs
// the cost of fresh pages. It is safe to call from Parallel.
func (j *Job) Buffer(size int) []byte {
	if j.Alloc != nil {
		return j.Alloc(size)
	}
	return make([]byte, size)
}
