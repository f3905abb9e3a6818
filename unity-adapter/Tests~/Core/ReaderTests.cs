using GasMirror.Core;

namespace GasMirror.Tests;

internal static class ReaderTests
{
    [Test]
    static void ReadsWhatWasWritten()
    {
        var random = new Random(1);
        long[] raws = [long.MinValue, .. Enumerable.Range(0, 10_000).Select(_ => ValueTests.AnyRaw(random))];
        var writer = new Writer();
        foreach (long raw in raws)
        {
            writer.Uvarint((ulong)raw);
            writer.Int(raw);
            writer.Value(Value.FromRaw(raw));
        }
        writer.String("\uFEFFdräkt 🐉", 255);
        writer.Range(-1, -1, 5);

        Reader reader = new Reader().Reset(writer.Bytes);
        foreach (long raw in raws) Assert.Equal(((ulong)raw, raw, raw), (reader.Uvarint(), reader.Int(), reader.Value().Raw));
        Assert.Equal("\uFEFFdräkt 🐉", reader.String(255));
        Assert.Equal(-1, reader.Range(-1, 5));
        Assert.False(reader.More);
    }

    [Test]
    static void SaysWhatIsMalformed()
    {
        static void Refuses(string hex, Action<Reader> read, string why) =>
            Assert.Equal(why, Assert.Throws<ProtocolException>(() => read(new Reader().Reset(Convert.FromHexString(hex)))).Message);

        Refuses("80", r => r.Uvarint(), "the data ends too early");
        Refuses("ffffffffffffffffff02", r => r.Uvarint(), "a number is longer than 64 bits");
        Refuses("8080808080808080808000", r => r.Uvarint(), "a number is longer than 64 bits");
        Refuses("07", r => r.Range(-1, 5), "6 is outside -1 to 5");
        Refuses("00", r => r.Index(0), "0 is outside 0 to -1");
        Refuses("8080808010", r => r.UInt32(), "4294967296 is outside 0 to 4294967295");
        Refuses("04", r => r.Flags(2), "4 is outside 0 to 3");
        Refuses("030000", r => r.Count(10), "the data ends too early");
        Refuses("00", r => r.Raw(new byte[2]), "the data ends too early");
        Refuses("03eda080", r => r.String(10), "a text is not UTF-8");
        Refuses("0000", r => r.Finish(), "2 bytes are left over");
    }

    [Test]
    static void RefusesToWriteWhatCouldNotBeRead()
    {
        Assert.Throws<ArgumentException>(() => new Writer().Index(3, 3));
        Assert.Throws<ArgumentException>(() => new Writer().String("ää", 3));
    }

    [Test]
    static void ReuseAllocatesNothing()
    {
        (Writer writer, Reader reader) = (new(), new());
        Action trip = () =>
        {
            writer.Reset();
            for (int i = 0; i < 500; i++) writer.Range(i, 0, 499);
            reader.Reset(writer.Bytes);
            while (reader.More) reader.Index(500);
        };
        trip();
        Assert.NoAllocation(trip);
    }
}
