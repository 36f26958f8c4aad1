package table

import (
	"bufio"
	"errors"
	"io"
	"unicode/utf8"
)

// lines reads a text by lines and can look ahead, which is how a header is found
// and how the rows after a stray quote are saved.
type lines struct {
	scanner *bufio.Scanner
	ahead   []string
	number  int // of ahead[0]
}

func newLines(text io.Reader) *lines {
	scanner := bufio.NewScanner(text)
	scanner.Buffer(make([]byte, HeadBytes), MaxRecordBytes+len("\r\n"))
	scanner.Split(splitLines)
	return &lines{scanner: scanner, number: 1}
}

// peek returns the line that lies i lines ahead.
func (l *lines) peek(i int) (string, error) {
	for len(l.ahead) <= i {
		more := l.scanner.Scan()
		// A scanner hands out the half line before a failure, so ask first.
		switch err := l.scanner.Err(); {
		case errors.Is(err, bufio.ErrTooLong):
			return "", recordTooLarge(l.number + len(l.ahead))
		case err != nil:
			return "", err
		case !more:
			return "", io.EOF
		case !utf8.Valid(l.scanner.Bytes()):
			return "", notUTF8(l.number + len(l.ahead))
		}
		l.ahead = append(l.ahead, l.scanner.Text())
	}
	return l.ahead[i], nil
}

// drop moves past n lines that have been peeked at.
func (l *lines) drop(n int) {
	l.ahead = l.ahead[:copy(l.ahead, l.ahead[n:])]
	l.number += n
}

// splitLines ends a line at LF, CRLF or CR.
func splitLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	for i, b := range data {
		switch {
		case b > '\r':
		case b == '\n':
			return i + 1, data[:i], nil
		case b != '\r':
		case i+1 == len(data) && !atEOF:
			return 0, nil, nil // an LF may follow
		case i+1 < len(data) && data[i+1] == '\n':
			return i + 2, data[:i], nil
		default:
			return i + 1, data[:i], nil
		}
	}
	if atEOF && len(data) > 0 {
		return len(data), data, nil
	}
	return 0, nil, nil
}
