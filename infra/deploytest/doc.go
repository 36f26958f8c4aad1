// Package deploytest holds the tests of what is deployed: the rules that template.yaml
// keeps, and its agreement with the functions, the OpenAPI contract and the manual.
package deploytest
