package main

import "flag"

type loginFlags struct{}

func (f *loginFlags) define(*flag.FlagSet) {}

func (f *loginFlags) configure(*site) error { return nil }
