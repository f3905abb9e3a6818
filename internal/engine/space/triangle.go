package space

// Triangle is three corners, in either winding.
type Triangle [3]Vec
