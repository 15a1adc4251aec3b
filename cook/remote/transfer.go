package remote

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"syscall"
	"time"
)

// Requests is how many requests a Cache has under way at once.
const Requests = 32

// newClient returns a client that follows no redirect, so that a request, and the
// credentials in it, go to the address that was named and nowhere else.
func newClient() *http.Client {
	dialer := &net.Dialer{Control: func(_, address string, _ syscall.RawConn) error { return checkPeer(address) }}
	return &http.Client{
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
		Transport: &http.Transport{
			Proxy: http.ProxyFromEnvironment, DialContext: dialer.DialContext, ForceAttemptHTTP2: true, DisableCompression: true,
			MaxIdleConnsPerHost: Requests, IdleConnTimeout: time.Minute, MaxResponseHeaderBytes: 64 << 10,
		},
	}
}

// checkPeer refuses the addresses at which clouds serve a machine's own secrets,
// whatever name led to them.
func checkPeer(address string) error {
	peer, err := netip.ParseAddrPort(address)
	ip := peer.Addr().Unmap().WithZone("")
	if err != nil || ip.IsLinkLocalUnicast() || slices.Contains([]string{"fd00:ec2::254", "fd20:ce::254", "100.100.100.200"}, ip.String()) {
		return errors.New("it is a link-local or metadata address")
	}
	return nil
}

// status is an answer other than success. A server's own words are never kept,
// since they may repeat the request.
type status int

func (s status) Error() string {
	return fmt.Sprintf("it answers %d %s", int(s), http.StatusText(int(s)))
}

func (s status) passing() bool {
	return s >= 500 && s != http.StatusNotImplemented && s != http.StatusInsufficientStorage ||
		s == http.StatusTooManyRequests || s == http.StatusRequestTimeout
}

const (
	errAbsent   = status(http.StatusNotFound)
	errTooLarge = status(http.StatusRequestEntityTooLarge)
)

// lasting reports whether other requests would fail as this one did.
func lasting(err error) bool {
	if s, ok := errors.AsType[status](err); ok {
		return !s.passing() && s != errTooLarge
	}
	op, ok := errors.AsType[*net.OpError](err)
	return ok && (op.Op == "dial" || op.Op == "proxyconnect")
}

// request is one exchange about an object, "ac/HASH" or "cas/HASH".
type request struct {
	method, object string
	body           [][]byte
	// digest is the body's.
	digest Digest
	// read, where set, takes a successful answer.
	read func(*http.Response) error
}

// do makes a request, and again if it fails in a way that may pass.
func (c *Cache) do(ctx context.Context, r request) error {
	const tries, pause = 3, 20 * time.Millisecond
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(c.open, cancel)()
	if err := c.open.Err(); err != nil {
		return err
	}
	if err := c.requests.Acquire(ctx, 1); err != nil {
		return err
	}
	defer c.requests.Release(1)
	for try := 1; ; try++ {
		err := c.send(ctx, r)
		if err == nil || try == tries || lasting(err) || errors.Is(err, errWrong) || errors.Is(err, errTooLarge) {
			return err
		}
		select {
		case <-time.After(pause * time.Duration(try*try)):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (c *Cache) send(ctx context.Context, r request) error {
	req, err := http.NewRequestWithContext(ctx, r.method, c.at.base+"/"+r.object, nil)
	if err != nil {
		return err
	}
	req.Header.Set("User-Agent", "gibbon")
	if r.body == nil {
		r.digest.Hash = sha256.Sum256(nil)
	} else {
		req.Header.Set("Content-Type", "application/octet-stream")
		req.GetBody = func() (io.ReadCloser, error) {
			parts := net.Buffers(slices.Clone(r.body))
			return io.NopCloser(earner{&parts, c.patience, float64(time.Second) / leastUpload}), nil
		}
		req.ContentLength = r.digest.Size
		req.Body, _ = req.GetBody() // It cannot fail.
	}
	if err := c.credentials.authorize(req, r.digest.Hash, time.Now()); err != nil {
		return err
	}
	answer, err := c.client.Do(req)
	if u, ok := errors.AsType[*url.Error](err); ok {
		return u.Err
	} else if err != nil {
		return err
	}
	defer answer.Body.Close()
	switch {
	case answer.StatusCode/100 != 2:
		err = status(answer.StatusCode)
	case r.read == nil:
	case answer.StatusCode == http.StatusNoContent: // Bazel takes it for a miss, so some servers give it for one.
		err = errAbsent
	default:
		return r.read(answer)
	}
	_, _ = io.CopyN(io.Discard, answer.Body, 16<<10) // A connection is used again only once it has been read to the end.
	return err
}

// earner adds to the patience for each byte that passes.
type earner struct {
	io.Reader
	patience *patience
	// worth is that of a byte, in nanoseconds.
	worth float64
}

func (e earner) Read(p []byte) (int, error) {
	n, err := e.Reader.Read(p)
	e.patience.change(0, time.Duration(float64(n)*e.worth))
	return n, err
}
