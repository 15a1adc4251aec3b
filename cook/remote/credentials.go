package remote

import (
	"encoding/base64"
	"net/http"
	"strings"
	"time"

	aws "github.com/aws/smithy-go/aws-http-auth/credentials"
	"github.com/aws/smithy-go/aws-http-auth/sigv4"
	v4 "github.com/aws/smithy-go/aws-http-auth/v4"
)

// credentials are what the environment's variables hold. No file is read for
// them, no program is run and no service is asked. The zero value is anonymous.
type credentials struct {
	// header is the Authorization for Bazel's protocol.
	header string
	// key and region are for S3.
	key    aws.Credentials
	region string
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
		c.key = aws.Credentials{AccessKeyID: get("AWS_ACCESS_KEY_ID"), SecretAccessKey: get("AWS_SECRET_ACCESS_KEY"), SessionToken: get("AWS_SESSION_TOKEN")}
		c.region = o.region()
	} else if token := get(envToken); token != "" {
		c.header = "Bearer " + token
	} else if user := o.Getenv(envUser); user != "" {
		pair := base64.StdEncoding.EncodeToString([]byte(user + ":" + get(envPassword)))
		c.header, c.hidden = "Basic "+pair, append([]string{pair}, c.hidden...)
	}
	return c
}

func (c *credentials) signs() bool { return c.key.AccessKeyID != "" && c.key.SecretAccessKey != "" }

func (c *credentials) anonymous() bool { return c.header == "" && !c.signs() }

// redact takes the credentials out of a message that may quote a server.
func (c *credentials) redact(text string) string {
	for _, secret := range c.hidden {
		text = strings.ReplaceAll(text, secret, "[hidden]")
	}
	return text
}

// authorize adds the credentials to a request whose body has the given hash.
//
// The signer is Amazon's own, which does nothing as a program starts. MinIO's
// compiles 18 regular expressions then, in every command.
func (c *credentials) authorize(r *http.Request, body [32]byte, now time.Time) error {
	if c.header != "" {
		r.Header.Set("Authorization", c.header)
	}
	if !c.signs() {
		return nil
	}
	return sigv4.New(func(o *v4.SignerOptions) { o.AddPayloadHashHeader, o.DisableDoublePathEscape = true, true }).
		SignRequest(&sigv4.SignRequestInput{Request: r, PayloadHash: body[:], Credentials: c.key, Service: "s3", Region: c.region, Time: now})
}
