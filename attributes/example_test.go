package attributes_test

import (
	"fmt"
	"log"

	"github.com/gasmirror/gasmirror/attributes"
)

func Example() {
	factor, err := attributes.Parse("1.5")
	if err != nil {
		log.Fatal(err)
	}
	power := attributes.FromInt(7)
	fmt.Println("damage:", power.Mul(factor).Add(attributes.One))
	fmt.Println("a third of it:", power.Div(attributes.FromInt(3)))
	// Output:
	// damage: 11.5
	// a third of it: 2.3333
}

func ExampleAggregator() {
	half := attributes.One / 2
	var speed attributes.Aggregator
	speed.Include(attributes.Add, attributes.One)
	speed.Include(attributes.Multiply, attributes.One.Add(half))
	speed.Include(attributes.Multiply, attributes.One.Add(half))
	fmt.Println(speed.Result(attributes.FromInt(5)))
	// Output: 12
}
