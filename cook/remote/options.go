package remote

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/cacheaddress"
)

// Off turns the team cache off, in place of an address.
const Off = cacheaddress.Off

// DefaultWait is how long a cache may hold a cook up.
const DefaultWait = 5 * time.Second

// Options are the user's own settings, and are never filled from a project. What
// is left at zero is taken from the environment.
type Options struct {
	// URL is the cache's address, or [Off].
	URL string
	// Write stores results too.
	Write bool
	// Verify is the share of hits, from 0 to 1, that are cooked again and compared.
	Verify float64
	// Wait is how long the cache may hold the work up, in all, beyond the time that it saves.
	Wait time.Duration
	// Getenv stands in for os.Getenv.
	Getenv func(name string) string
}

// The environment's variables, besides those of AWS.
const (
	envURL      = "GIBBON_REMOTE_CACHE"
	envTrust    = envURL + "_TRUST"
	envToken    = envURL + "_TOKEN"
	envUser     = envURL + "_USER"
	envPassword = envURL + "_PASSWORD"
	envWait     = envURL + "_WAIT"
)

const codeSettings = cacheaddress.Code

// ParseShare reads a number from 0 to 1, or a percentage.
func ParseShare(text string) (float64, error) {
	number, percent := strings.CutSuffix(text, "%")
	share, err := strconv.ParseFloat(number, 64)
	if percent {
		share /= 100
	}
	if err == nil && share >= 0 && share <= 1 {
		return share, nil
	}
	return 0, fmt.Errorf("%.40q is not a share such as 5%% or 0.05", text)
}

// address is where a cache's objects lie.
type address struct {
	// name is the address as it was written. It holds no credential.
	name string
	// base is the http or https URL that an object's name follows, without a final slash.
	base string
	s3   bool
}

// under reports whether all of a's objects lie at or below other.
func (a address) under(other address) bool {
	return a.s3 == other.s3 && strings.HasPrefix(a.base+"/", other.base+"/")
}

// resolve works out the address from the user's settings, or else from the
// project's, and whether the user vouches for it.
func (o *Options) resolve(ofProject string) (at address, trusted bool, err error) {
	if o.Getenv == nil {
		o.Getenv = os.Getenv
	}
	text, from := o.URL, "--remote-cache"
	if text == "" {
		text, from = o.Getenv(envURL), envURL
	}
	if trusted = text != ""; !trusted {
		text, from = ofProject, "gibbon.json"
	}
	if text == "" || text == Off {
		return at, false, nil
	}
	if at, err = o.parse(text); err != nil {
		return at, false, diag.In(from, codeSettings, err)
	}
	for text := range strings.FieldsFuncSeq(o.Getenv(envTrust), func(r rune) bool { return r == ',' || r == ' ' }) {
		above, err := o.parse(text)
		if err != nil {
			return at, false, diag.In(envTrust, codeSettings, err)
		}
		trusted = trusted || at.under(above)
	}
	if text := o.Getenv(envWait); o.Wait <= 0 && text != "" {
		if o.Wait, err = time.ParseDuration(text); err != nil || o.Wait <= 0 {
			return at, false, diag.Errorf(codeSettings, "%.40q is not a time such as 500ms or 10s", text).In(envWait)
		}
	}
	o.Wait = cmp.Or(max(o.Wait, 0), DefaultWait)
	return at, trusted, nil
}

// parse reads an address. Its errors never repeat the text, which may hold a secret.
func (o *Options) parse(text string) (address, error) {
	at := address{name: cacheaddress.Trim(text)}
	u, err := cacheaddress.Parse(text)
	if err != nil {
		return at, err
	}
	if u.Scheme == "s3" {
		at.s3 = true
		at.base, err = o.bucketURL(u.Host)
		at.base += u.Path
		return at, err
	}
	u.Scheme, at.s3 = strings.CutPrefix(u.Scheme, "s3+")
	at.base = origin(u) + u.Path
	return at, nil
}

func origin(u *url.URL) string {
	usual := map[string]string{"http": ":80", "https": ":443"}[u.Scheme]
	return u.Scheme + "://" + strings.TrimSuffix(strings.ToLower(u.Host), usual)
}

func (o *Options) region() string {
	return cmp.Or(o.Getenv("AWS_REGION"), o.Getenv("AWS_DEFAULT_REGION"), "us-east-1")
}

// bucketURL returns where a bucket lies: at the user's endpoint, or else at Amazon.
func (o *Options) bucketURL(bucket string) (string, error) {
	for _, name := range []string{"AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL"} {
		if text := o.Getenv(name); text != "" {
			u, err := cacheaddress.Parse(text)
			if err != nil || u.Scheme != "http" && u.Scheme != "https" {
				return "", diag.In(name, codeSettings, errors.New("this is not an endpoint such as https://HOST:PORT"))
			}
			return origin(u) + u.Path + "/" + bucket, nil
		}
	}
	region := o.region()
	if !cacheaddress.IsName(region) {
		return "", diag.Errorf(codeSettings, "%.40q is not a region", region).In("AWS_REGION")
	}
	if strings.Contains(bucket, ".") { // Amazon's certificates cover one level of names.
		return "https://s3." + region + ".amazonaws.com/" + bucket, nil
	}
	return "https://" + bucket + ".s3." + region + ".amazonaws.com", nil
}
