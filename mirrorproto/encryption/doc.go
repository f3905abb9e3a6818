// Package encryption is Mirror's EncryptionTransport, which wraps the connections of any other transport.
// A server passes [Accept] to a transport's Listen, and a client calls [Dial].
//
// These are its packets, the same in every release from v94.12.1 (EncryptedConnection.cs):
//
//	start (client) = 02, public key
//	ack (server)   = 03, 64 bytes of salt, public key
//	fin (client)   = 04
//	data           = 01, ciphertext, 16 bytes of tag, 12 bytes of nonce
//
// A public key is P-256, as 91 bytes of DER. Both directions and channels share one AES-256-GCM key, which is
// HKDF-SHA256 of the ECDH secret. A client repeats start until it has the ack, and fin until it has data.
// Each side's nonce starts at random and counts up, little-endian.
//
// Unlike Mirror, this package delivers no packet twice, and none that it sent itself.
package encryption
