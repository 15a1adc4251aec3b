// Package cacheaddress reads the address of a team cache, so that a project's
// settings and the cache's client agree on what one is.
//
// It takes only what every server reads in one way, so an address which looks as
// if it lay below a trusted one does. Errors never repeat the text, which may
// hold a secret. All functions may be called concurrently.
package cacheaddress

import (
	"net/url"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
)

// Off stands in place of an address, for no cache.
const Off = "off"

// Code is that of a team cache's setting which cannot be used.
const Code diag.Code = "remote.settings"

// Trim returns an address without the spaces around it and its final slashes.
func Trim(text string) string { return strings.TrimRight(strings.TrimSpace(text), "/") }

// Parse reads an address. Its scheme is http, https, s3, s3+http or s3+https.
func Parse(text string) (*url.URL, error) {
	if text = Trim(text); strings.ContainsAny(text, "@?#") {
		return nil, diag.Errorf(Code, "the address of a team cache may hold no user, password or query").
			Fix("put credentials in GIBBON_REMOTE_CACHE_TOKEN, or in GIBBON_REMOTE_CACHE_USER and GIBBON_REMOTE_CACHE_PASSWORD")
	}
	u, err := url.Parse(text)
	if err != nil || u.Hostname() == "" || strings.Contains(text, "%") ||
		!slices.Contains([]string{"http", "https", "s3", "s3+http", "s3+https"}, u.Scheme) || u.Scheme == "s3" && !IsName(u.Host) ||
		slices.ContainsFunc(strings.Split(u.Path, "/")[1:], func(part string) bool { return !IsName(part) }) {
		return nil, diag.Errorf(Code, "this is not the address of a team cache").
			Fix("write https://HOST/PATH, s3://BUCKET/PATH, s3+https://HOST/BUCKET/PATH or off, with letters, digits and -._~ in the path")
	}
	return u, nil
}

// IsName reports whether s may be a bucket, a region or a part of a path.
func IsName(s string) bool {
	const allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~"
	return strings.Trim(s, ".") != "" && strings.Trim(s, allowed) == ""
}
