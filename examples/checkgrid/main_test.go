package main

func Example() {
	main()
	// Output: #t
}
