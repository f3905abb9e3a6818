package main

import "flag"

type limitFlags struct{}

func (f *limitFlags) define(*flag.FlagSet) {}

func (f *limitFlags) configure(*site) error { return nil }
