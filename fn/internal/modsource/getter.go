package modsource

import (
	"net/url"
	"strings"
)

// This file has what go-getter knows of an address. The server does not link that library, as it brings
// the AWS and Google SDKs. Tests hold each look-up equal to the library's.

var (
	getterNames  = []string{"file", "gcs", "git", "hg", "http", "https", "s3"}
	archiveTypes = []string{
		"bz2", "gz", "tar", "tar.bz2", "tar.gz", "tar.xz", "tar.zst", "tbz2", "tgz", "txz", "tzst", "xz", "zip", "zst",
	}
)

// cutSubdir takes out what follows a double slash in the path. The query stays with the address.
func cutSubdir(text string) (address, subdir string) {
	path, _, _ := strings.Cut(text, "?")
	query, scheme := text[len(path):], ""
	if before, after, hasScheme := strings.Cut(path, "://"); hasScheme {
		scheme, path = before+"://", after
	}
	path, subdir, hasSubdir := strings.Cut(path, "//")
	if !hasSubdir {
		return text, ""
	}
	return scheme + path + query, subdir
}

// isDetectedAsBucket reports whether go-getter takes an address with no scheme for one of S3 or GCS.
func isDetectedAsBucket(text string) bool {
	address, _ := cutSubdir(text)
	host, path, hasPath := strings.Cut(address, "/")
	if !hasPath {
		return false
	}
	isURL := func(path string) bool {
		_, err := url.Parse("https://host/" + path)
		return err == nil
	}
	labels := strings.Split(host, ".")
	switch {
	case strings.HasSuffix(host, ".amazonaws.com"):
		// These are REGION, BUCKET.REGION and BUCKET.s3.REGION.
		return (len(labels) == 3 || len(labels) == 4 || len(labels) == 5 && labels[1] == "s3") && isURL(path)
	case strings.HasSuffix(host, ".googleapis.com"):
		// This is storage/VERSION/BUCKET/OBJECT.
		_, afterStorage, _ := strings.Cut(path, "/")
		return strings.Count(path, "/") >= 3 && isURL(afterStorage)
	}
	return false
}
