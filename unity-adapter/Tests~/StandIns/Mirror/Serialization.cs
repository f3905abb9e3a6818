#nullable disable
using System;
using System.IO;
using UnityEngine;

namespace Mirror
{
    public static partial class Writer<T>
    {
        public static Action<NetworkWriter, T> write;
    }

    public static partial class Reader<T>
    {
        public static Func<NetworkReader, T> read;
    }

    public partial class NetworkWriter
    {
        public int Position;
        byte[] buffer = new byte[1500];

        public void Reset() => Position = 0;
        public ArraySegment<byte> ToArraySegment() => new ArraySegment<byte>(buffer, 0, Position);
        public void Write<T>(T value) => Writer<T>.write(this, value);
        public void WriteByte(byte value) => Extend(1)[0] = value;
        public void WriteBytes(byte[] array, int offset, int count) => array.AsSpan(offset, count).CopyTo(Extend(count));

        internal Span<byte> Extend(int count)
        {
            if (Position + count > buffer.Length) Array.Resize(ref buffer, 2 * (Position + count));
            Position += count;
            return buffer.AsSpan(Position - count, count);
        }
    }

    public partial class NetworkReader
    {
        public int Position;
        ArraySegment<byte> buffer;

        public NetworkReader(ArraySegment<byte> segment) => buffer = segment;

        public int Remaining => buffer.Count - Position;

        public void SetBuffer(ArraySegment<byte> segment) => (buffer, Position) = (segment, 0);
        public T Read<T>() => Reader<T>.read(this);
        public byte ReadByte() => ReadBytesSegment(1)[0];

        public ArraySegment<byte> ReadBytesSegment(int count)
        {
            if (count > Remaining) throw new EndOfStreamException();
            Position += count;
            return buffer.Slice(Position - count, count);
        }
    }

    public static partial class NetworkWriterExtensions
    {
        public static void WriteUShort(this NetworkWriter writer, ushort value) => BitConverter.TryWriteBytes(writer.Extend(2), value);
        public static void WriteFloat(this NetworkWriter writer, float value) => BitConverter.TryWriteBytes(writer.Extend(4), value);
        public static void WriteDouble(this NetworkWriter writer, double value) => BitConverter.TryWriteBytes(writer.Extend(8), value);
    }

    public static partial class NetworkReaderExtensions
    {
        public static ushort ReadUShort(this NetworkReader reader) => BitConverter.ToUInt16(reader.ReadBytesSegment(2));
        public static float ReadFloat(this NetworkReader reader) => BitConverter.ToSingle(reader.ReadBytesSegment(4));
        public static double ReadDouble(this NetworkReader reader) => BitConverter.ToDouble(reader.ReadBytesSegment(8));
        public static Vector3 ReadVector3(this NetworkReader reader) => new Vector3(reader.ReadFloat(), reader.ReadFloat(), reader.ReadFloat());

        public static Quaternion ReadQuaternion(this NetworkReader reader) =>
            new Quaternion(reader.ReadFloat(), reader.ReadFloat(), reader.ReadFloat(), reader.ReadFloat());
    }

    public static partial class Compression
    {
        public static void CompressVarUInt(NetworkWriter writer, ulong value)
        {
            if (value <= 240)
            {
                writer.WriteByte((byte)value);
            }
            else if (value <= 2287)
            {
                writer.WriteByte((byte)(241 + (value - 240 >> 8)));
                writer.WriteByte((byte)(value - 240));
            }
            else
            {
                // The longest form serves for every larger number.
                writer.WriteByte(255);
                BitConverter.TryWriteBytes(writer.Extend(8), value);
            }
        }

        public static ulong DecompressVarUInt(NetworkReader reader)
        {
            ulong first = reader.ReadByte(), value = 0;
            if (first <= 240) return first;
            if (first <= 248) return 240 + (first - 241 << 8) + reader.ReadByte();
            if (first == 249) return 2288 + ((ulong)reader.ReadByte() << 8) + reader.ReadByte();
            for (int i = 0; i < (int)first - 247; i++) value |= (ulong)reader.ReadByte() << 8 * i;
            return value;
        }
    }
}
