// Package remote is the client of a team's cache: a server that speaks Bazel's
// HTTP protocol, or an S3 bucket. Both hold the same objects:
//
//	ac/HASH    an ActionResult, under a hash of the keys of one or more actions
//	cas/HASH   a blob, under its SHA-256: the results of those actions
//
// A blob is stored before the entry that names it. One that is fetched is checked
// against its hash, and each result in it against its action's key.
//
// A cache only ever saves time. So no operation returns an error: it reports
// whether it worked, the first fault is kept for [Cache.Fault], and a cache that
// keeps failing or is too slow is closed, after which everything fails at once.
//
// Credentials come from the environment, and go only to an address that the user's
// own settings name. One that only a project names is used anonymously.
//
// A Cache's methods are safe to call at once.
//
// All waits come out of one allowance, which runs down while a job is held up and
// is refilled, up to its size, by the cooking time that each download saves.
// Redirects are not followed, and link-local addresses, where clouds serve a
// machine's secrets, are refused.
package remote

import (
	"bytes"
	"context"
	"crypto/sha256"
	"crypto/x509"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net/http"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/gibbon-engine/gibbon/cook/cache"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/resource"
)

// MaxBlob is the size of the largest blob. S3 takes 5 GiB in one request.
const MaxBlob = 4 << 30

// Layout names the layout of a blob of results, and changes with it.
const Layout = "gibbon team 1; " + cache.EntryFormat

const (
	// maxEntry bounds an ActionResult. Ours are about 110 bytes.
	maxEntry = 64 << 10
	// inFlight bounds the bytes that transfers hold. A larger blob goes alone.
	inFlight = 128 << 20
	// maxFaults is how many requests may fail before the cache is closed.
	maxFaults = 8
	// A transfer at these bytes a second costs no patience, whatever it saves.
	leastDownload, leastUpload = 10 << 20, 1 << 20
	// mostSaved is the most time that one entry is believed to save.
	mostSaved = 10 * time.Minute
)

var (
	errWrong = errors.New("it returned wrong bytes")
	errShort = errors.New("it has lost a blob that an entry names")
	errApart = errors.New("it lacks the order that the cook stored")
)

// Cache is a team cache, for the length of one piece of work.
type Cache struct {
	at          address
	trusted     bool
	cores       int
	credentials credentials
	client      *http.Client
	patience    *patience

	requests, memory *semaphore.Weighted
	// open ends when the cache is closed.
	open  context.Context
	close context.CancelFunc

	mu       sync.Mutex
	fault    *diag.Diagnostic
	faults   int
	readOnly bool
}

// Open returns the cache that the options name, or else the one at the project's
// address, or nil if there is none. It makes no request. The work that the cache
// saves is reckoned to be shared by so many cores.
func Open(options Options, ofProject string, cores int) (*Cache, error) {
	at, trusted, err := options.resolve(ofProject)
	if err != nil || at.base == "" {
		return nil, err
	}
	c := &Cache{
		at: at, trusted: trusted, cores: max(cores, 1), client: newClient(),
		requests: semaphore.NewWeighted(Requests), memory: semaphore.NewWeighted(inFlight),
	}
	if trusted {
		c.credentials = options.credentials(at)
	}
	c.open, c.close = context.WithCancel(context.Background())
	c.patience = newPatience(options.Wait, func() {
		c.note(diag.Warningf("remote.slow", "the team cache was given up after costing %s more than it saved", options.Wait).In(at.name).
			Fix("check the server and the network; --remote-cache-wait allows it longer"), true)
		c.close()
	})
	return c, nil
}

// Close ends the requests under way.
func (c *Cache) Close() {
	c.close()
	c.client.CloseIdleConnections()
}

// Closed reports whether the cache has been closed or given up on.
func (c *Cache) Closed() bool { return c.open.Err() != nil }

// String returns the cache's address.
func (c *Cache) String() string { return c.at.name }

// Trusted reports whether the user's own settings name the cache.
func (c *Cache) Trusted() bool { return c.trusted }

// Waiting says that work is held up by the cache until done is called.
func (c *Cache) Waiting() (done func()) {
	c.patience.change(1, 0)
	return func() { c.patience.change(-1, 0) }
}

// Fault returns a warning about what went wrong, if anything did.
func (c *Cache) Fault() (diag.Diagnostic, bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.fault == nil {
		return diag.Diagnostic{}, false
	}
	return *c.fault, true
}

func (c *Cache) advise(err error) (code diag.Code, remedy string) {
	s, _ := errors.AsType[status](err)
	switch denied := s == http.StatusUnauthorized || s == http.StatusForbidden; {
	case errors.Is(err, errWrong), errors.Is(err, errShort):
		return "remote.damaged", "a cook with --remote-cache-write and an empty local cache mends it"
	case errors.Is(err, errApart):
		return "remote.damaged", "give the cook and every worker the same team cache"
	case denied && !c.trusted:
		return "remote.denied", "only gibbon.json names it, so it got no credentials; if you trust it, add it to " + envTrust
	case denied && c.credentials.anonymous() && c.at.s3:
		return "remote.denied", "it got no credentials: set both AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, since no profile is read"
	case denied && c.credentials.anonymous():
		return "remote.denied", "it got no credentials: set " + envToken + ", or " + envUser + " and " + envPassword
	case denied && c.at.s3:
		return "remote.denied", "check AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, and that they may get, list and, to write, put"
	case denied:
		return "remote.denied", "check " + envToken + ", or " + envUser + " and " + envPassword
	case s/100 == 3:
		return "remote.unavailable", "redirects are not followed: give the final address, and for S3 set AWS_REGION"
	case s == errTooLarge:
		return "remote.unavailable", "let the server take larger requests"
	case c.at.s3 && (s == errAbsent || s == http.StatusBadRequest):
		return "remote.unavailable", "check that the bucket exists, and that AWS_REGION is its region"
	case s == errAbsent, s == http.StatusMethodNotAllowed, s == http.StatusConflict:
		return "remote.unavailable", "check the address's path, and that the server takes PUT there and makes the folders ac/ and cas/"
	case errors.As(err, new(x509.UnknownAuthorityError)):
		return "remote.unavailable", "add the authority that signed the server's certificate to this system's, or on Linux name it in SSL_CERT_FILE"
	}
	return "remote.unavailable", "check the address and the server, or pass --remote-cache off"
}

// note keeps the first fault, or else the one that closes the cache.
func (c *Cache) note(d diag.Diagnostic, closes bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if !c.Closed() && (c.fault == nil || closes) {
		c.fault = &d
	}
}

// failed reports whether err is a fault, and acts on it.
func (c *Cache) failed(ctx context.Context, err error, writing bool) bool {
	if err == nil || ctx.Err() != nil {
		return err != nil
	}
	code, remedy := c.advise(err)
	what := "the team cache was not fully used"
	if writing {
		what = "the team cache did not store everything"
	}
	d := diag.Warningf(code, "%s: %.300s", what, c.credentials.redact(err.Error())).In(c.at.name).Fix("%s", remedy)
	c.mu.Lock()
	if !errors.Is(err, errShort) && !errors.Is(err, errTooLarge) { // Neither says anything of the next request.
		c.faults++
	}
	over := lasting(err) || c.faults >= maxFaults
	c.readOnly = c.readOnly || over
	c.mu.Unlock()
	if c.note(d, over && !writing); over && !writing {
		c.close()
	}
	return true
}

// hold waits until a transfer may take so much memory.
func (c *Cache) hold(ctx context.Context, size int64, transfer func() bool) bool {
	if c.Closed() || c.memory.Acquire(ctx, min(size, inFlight)) != nil {
		return false
	}
	defer c.memory.Release(min(size, inFlight))
	return !c.Closed() && transfer()
}

func entryName(keys []cache.Key) string {
	h := sha256.New()
	h.Write([]byte(Layout))
	for i := range keys {
		h.Write(keys[i][:])
	}
	return fmt.Sprintf("ac/%x", h.Sum(nil))
}

func blobName(hash resource.Hash) string { return fmt.Sprintf("cas/%x", hash[:]) }

func (c *Cache) find(ctx context.Context, keys []cache.Key) (entry actionResult, found bool) {
	err := c.do(ctx, request{method: http.MethodGet, object: entryName(keys), read: func(answer *http.Response) error {
		data, err := io.ReadAll(io.LimitReader(answer.Body, maxEntry))
		if entry, found = unmarshalResult(data); err == nil && !found {
			return errWrong
		}
		return err
	}})
	return entry, !errors.Is(err, errAbsent) && !c.failed(ctx, err, false)
}

// Holds reports whether the results of these actions are stored together, without fetching them.
func (c *Cache) Holds(ctx context.Context, keys []cache.Key) bool {
	entry, found := c.find(ctx, keys)
	if !found {
		return false
	}
	whole := false
	ask := func(method string) error {
		return c.do(ctx, request{method: method, object: blobName(entry.output.Hash), read: func(answer *http.Response) error {
			whole = answer.ContentLength < 0 || answer.ContentLength == entry.output.Size
			return nil
		}})
	}
	err := ask(http.MethodHead)
	if errors.Is(err, status(http.StatusMethodNotAllowed)) || errors.Is(err, status(http.StatusNotImplemented)) {
		err = ask(http.MethodGet) // Bazel's protocol has only GET and PUT. The body is left unread.
	}
	c.patience.change(0, entry.took/time.Duration(c.cores))
	return !errors.Is(err, errAbsent) && !c.failed(ctx, err, false) && whole
}

// Get calls use with the results of actions that were stored together, in the order of their keys.
func (c *Cache) Get(ctx context.Context, keys []cache.Key, use func([]cache.Result)) bool {
	entry, found := c.find(ctx, keys)
	return found && c.hold(ctx, entry.output.Size, func() bool {
		data, ok := c.download(ctx, entry.output, min(entry.took, mostSaved)/time.Duration(c.cores), leastDownload, errShort)
		if !ok {
			return false
		}
		results, err := unpack(keys, data)
		if c.failed(ctx, err, false) {
			return false
		}
		use(results)
		return true
	})
}

// GetBlob returns a blob that [Cache.PutBlob] stored: a farm's order.
func (c *Cache) GetBlob(ctx context.Context, d Digest) ([]byte, bool) {
	if d.Size < 0 || d.Size > MaxBlob {
		return nil, !c.failed(ctx, errWrong, false)
	}
	return c.download(ctx, d, 0, leastUpload, errApart)
}

// download fetches a blob that is worth so much time, and no less than it takes at a rate.
// If it is not there, the fault is absent.
func (c *Cache) download(ctx context.Context, d Digest, saves time.Duration, rate float64, absent error) (data []byte, ok bool) {
	err := c.do(ctx, request{method: http.MethodGet, object: blobName(d.Hash), read: func(answer *http.Response) error {
		if answer.ContentLength >= 0 && answer.ContentLength != d.Size {
			return errWrong
		}
		data = make([]byte, d.Size)
		hash := sha256.New()
		worth := max(float64(saves)/float64(d.Size+1), float64(time.Second)/rate)
		if _, err := io.ReadFull(io.TeeReader(earner{answer.Body, c.patience, worth}, hash), data); err != nil {
			return fmt.Errorf("a download broke off: %w", err)
		}
		if !bytes.Equal(hash.Sum(nil), d.Hash[:]) {
			return errWrong
		}
		return nil
	}})
	if errors.Is(err, errAbsent) {
		err = absent
	}
	return data, !c.failed(ctx, err, false)
}

// Put stores the results of actions together. It calls load, for about size
// bytes, once there is room for them; nil from it stores nothing.
func (c *Cache) Put(ctx context.Context, keys []cache.Key, size int64, load func() []cache.Result) bool {
	var entry actionResult
	var ok bool
	entry.output, ok = c.PutBlob(ctx, size, func() (parts [][]byte) {
		for i, r := range load() {
			head := r.Head(keys[i])
			parts = append(parts, append(binary.AppendUvarint(nil, uint64(len(head)+len(r.Blob.Data))), head...), r.Blob.Data)
			entry.took += r.Took
		}
		return parts
	})
	if !ok {
		return false
	}
	message := entry.marshal()
	ok = c.upload(ctx, entryName(keys), digestOf(message), message)
	c.patience.change(0, entry.took/time.Duration(c.cores))
	return ok
}

// PutBlob stores a blob, which load gives in parts as it does for [Cache.Put].
func (c *Cache) PutBlob(ctx context.Context, size int64, load func() [][]byte) (d Digest, ok bool) {
	ok = c.writable() && size <= MaxBlob && c.hold(ctx, size, func() bool {
		parts := load()
		d = digestOf(parts...)
		return parts != nil && d.Size <= MaxBlob && c.upload(ctx, blobName(d.Hash), d, parts...)
	})
	return d, ok
}

func (c *Cache) writable() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return !c.readOnly
}

func (c *Cache) upload(ctx context.Context, object string, d Digest, parts ...[]byte) bool {
	return c.writable() && !c.failed(ctx, c.do(ctx, request{method: http.MethodPut, object: object, body: parts, digest: d}), true)
}

// unpack reads a blob of results: for each, its length and then the local cache's entry.
func unpack(keys []cache.Key, data []byte) ([]cache.Result, error) {
	results := make([]cache.Result, len(keys))
	for i, key := range keys {
		size, n := binary.Uvarint(data)
		if n <= 0 || size > uint64(len(data)-n) {
			return nil, errWrong
		}
		var ok bool
		if results[i], ok = cache.Parse(key, data[n:][:size]); !ok {
			return nil, errWrong
		}
		data = data[n+int(size):]
	}
	return results, nil
}
