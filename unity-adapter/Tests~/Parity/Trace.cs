using System.Buffers.Binary;
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Text;

namespace GasMirror.Tests.Parity;

internal sealed class MismatchException(string message) : Exception(message);

/// <summary>Reads what tools/parity/trace.go wrote: arguments to use, and results to check against.</summary>
internal sealed class Trace(Stream stream)
{
    private readonly byte[] buffer = new byte[1 << 16];
    private int at, end;
    private bool hashing;
    private ulong hash;

    /// <summary>Whether dumps hold each field, or only a hash.</summary>
    public bool Explains { get; set; }

    // What is being checked, for a mismatch to name.
    public string Part { get; set; } = "";
    public uint Entity { get; set; }
    public string Item { get; set; } = "";
    public GasMirror.Core.Tables Rules { get; set; } = null!;

    public bool More => at < end || (end = stream.Read(buffer, at = 0, buffer.Length)) > 0;

    public long Long()
    {
        ulong zigzag = 0;
        for (int shift = 0; ; shift += 7)
        {
            byte next = Byte();
            zigzag |= (ulong)(next & 0x7f) << shift;
            if (next < 0x80) return (long)(zigzag >> 1) ^ -(long)(zigzag & 1);
        }
    }

    public byte[] Bytes()
    {
        var bytes = new byte[Long()];
        for (int i = 0; i < bytes.Length; i++) bytes[i] = Byte();
        return bytes;
    }

    public string Text() => Encoding.UTF8.GetString(Bytes());

    public Vec Vec() => new(Value.FromRaw(Long()), Value.FromRaw(Long()), Value.FromRaw(Long()));

    private byte Byte() => More ? buffer[at++] : throw new EndOfStreamException("the trace ends within a call");

    public void Dump<T>(string part, Action<Trace, T> check, T subject)
    {
        (Part, hashing, hash) = (part, !Explains, 1);
        check(this, subject);
        (Entity, Item) = (0, "");
        if (hashing)
        {
            hashing = false;
            Check(hash);
        }
        Part = "";
    }

    public void Check(long got, [CallerArgumentExpression(nameof(got))] string field = "") => Take(got, field, "");

    public void Check(int got, [CallerArgumentExpression(nameof(got))] string field = "") => Take(got, field, "");

    public void Check(uint got, [CallerArgumentExpression(nameof(got))] string field = "") => Take(got, field, "");

    public void Check(ulong got, [CallerArgumentExpression(nameof(got))] string field = "") => Check((long)got, field);

    public void Check(bool got, [CallerArgumentExpression(nameof(got))] string field = "") => Check(got ? 1L : 0L, field);

    public void Check(Value got, [CallerArgumentExpression(nameof(got))] string field = "") => Check(got.Raw, field);

    public void Check(in Vec got, [CallerArgumentExpression(nameof(got))] string field = "")
    {
        Take(got.X.Raw, field, ".X");
        Take(got.Y.Raw, field, ".Y");
        Take(got.Z.Raw, field, ".Z");
    }

    public void Check(Guid got, [CallerArgumentExpression(nameof(got))] string field = "")
    {
        Span<byte> bytes = stackalloc byte[16];
        got.TryWriteBytes(bytes, bigEndian: true, out _);
        Take(BinaryPrimitives.ReadInt64BigEndian(bytes), field, " (first half)");
        Take(BinaryPrimitives.ReadInt64BigEndian(bytes[8..]), field, " (second half)");
    }

    public void Check(string got, [CallerArgumentExpression(nameof(got))] string field = "")
    {
        if (hashing)
        {
            foreach (Rune rune in got.EnumerateRunes()) Check(rune.Value, field);
            Check(0L, field);
        }
        else if (Text() is var want && want != got)
        {
            throw Mismatch(field, want, got);
        }
    }

    public MismatchException Mismatch(string field, object want, object got)
    {
        string[] place = [Part, Entity == 0 ? "" : $"entity {Entity}", Item, field];
        return new($"{string.Join(", ", place.Where(p => p != ""))}: Go has {want}, C# has {got}");
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private void Take(long got, string field, string member)
    {
        if (hashing) hash = BitOperations.RotateLeft(hash ^ (ulong)got, 27) * 0x9e3779b97f4a7c15;
        else Compare(got, field, member);
    }

    private void Compare(long got, string field, string member)
    {
        long want = Long();
        if (want != got) throw Mismatch(field + member, want, got);
    }
}
