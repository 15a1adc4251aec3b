package remote

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"net/http"
	"strings"
	"time"
)

// credentials are what the environment's variables hold. No file is read for
// them, no program is run and no service is asked. The zero value is anonymous.
type credentials struct {
	// header is the Authorization for Bazel's protocol.
	header string
	// The others are for S3.
	keyID, secret, session, region string
	// hidden is what a message must never show.
	hidden []string
}

func (o *Options) credentials(at address) (c credentials) {
	// A secret that was pasted or read from a file often ends in a line break.
	get := func(name string) string {
		value := strings.Trim(o.Getenv(name), "\r\n")
		if value != "" {
			c.hidden = append(c.hidden, value)
		}
		return value
	}
	if at.s3 {
		c.keyID, c.secret, c.session, c.region = get("AWS_ACCESS_KEY_ID"), get("AWS_SECRET_ACCESS_KEY"), get("AWS_SESSION_TOKEN"), o.region()
	} else if token := get(envToken); token != "" {
		c.header = "Bearer " + token
	} else if user := o.Getenv(envUser); user != "" {
		pair := base64.StdEncoding.EncodeToString([]byte(user + ":" + get(envPassword)))
		c.header, c.hidden = "Basic "+pair, append([]string{pair}, c.hidden...)
	}
	return c
}

// redact takes the credentials out of a message that may quote a server.
func (c *credentials) redact(text string) string {
	for _, secret := range c.hidden {
		text = strings.ReplaceAll(text, secret, "[hidden]")
	}
	return text
}

// authorize adds the credentials to a request whose body has the given hash.
func (c *credentials) authorize(r *http.Request, body [32]byte, now time.Time) {
	if c.header != "" {
		r.Header.Set("Authorization", c.header)
	} else if c.keyID != "" && c.secret != "" {
		c.sign(r, hex.EncodeToString(body[:]), now.UTC())
	}
}

// sign gives a request, whose URL has no query and needs no escapes, an AWS
// Signature Version 4.
func (c *credentials) sign(r *http.Request, body string, now time.Time) {
	const algorithm = "AWS4-HMAC-SHA256"
	stamp := now.Format("20060102T150405Z")
	names, lines := "host", "host:"+r.URL.Host+"\n"
	for _, h := range [][2]string{{"x-amz-content-sha256", body}, {"x-amz-date", stamp}, {"x-amz-security-token", c.session}} {
		if h[1] != "" {
			r.Header.Set(h[0], h[1])
			names, lines = names+";"+h[0], lines+h[0]+":"+h[1]+"\n"
		}
	}
	request := sha256.Sum256([]byte(strings.Join([]string{r.Method, cmp.Or(r.URL.Path, "/"), "", lines, names, body}, "\n")))
	steps := []string{stamp[:8], c.region, "s3", "aws4_request"}
	scope := strings.Join(steps, "/")
	key := []byte("AWS4" + c.secret)
	for _, text := range append(steps, fmt.Sprintf("%s\n%s\n%s\n%x", algorithm, stamp, scope, request)) {
		mac := hmac.New(sha256.New, key)
		mac.Write([]byte(text))
		key = mac.Sum(nil)
	}
	r.Header.Set("Authorization", fmt.Sprintf("%s Credential=%s/%s, SignedHeaders=%s, Signature=%x", algorithm, c.keyID, scope, names, key))
}
