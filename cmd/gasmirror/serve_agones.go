package main

import "flag"

type agonesFlags struct{}

func (f *agonesFlags) define(*flag.FlagSet) {}

func (f *agonesFlags) configure(*site) error { return nil }
