package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"time"
)

// Every file has the same date, so that the same source gives the same checksums.
var modified = time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)

func zipped(folder string, entries []entry) ([]byte, error) {
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	for _, e := range entries {
		header := &zip.FileHeader{Name: folder + "/" + e.path, Method: zip.Deflate, Modified: modified}
		header.SetMode(e.mode)
		file, err := writer.CreateHeader(header)
		if err == nil {
			_, err = file.Write(e.data)
		}
		if err != nil {
			return nil, err
		}
	}
	err := writer.Close()
	return archive.Bytes(), err
}

func tarred(folder string, entries []entry) ([]byte, error) {
	var archive bytes.Buffer
	compressor := gzip.NewWriter(&archive)
	writer := tar.NewWriter(compressor)
	for _, e := range entries {
		err := writer.WriteHeader(&tar.Header{Name: folder + "/" + e.path, Mode: int64(e.mode), Size: int64(len(e.data)), ModTime: modified})
		if err == nil {
			_, err = writer.Write(e.data)
		}
		if err != nil {
			return nil, err
		}
	}
	err := errors.Join(writer.Close(), compressor.Close())
	return archive.Bytes(), err
}
