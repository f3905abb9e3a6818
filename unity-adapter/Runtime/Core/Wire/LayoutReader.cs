#nullable enable
using System;
using System.Collections.Generic;
using System.Text;

namespace GasMirror.Core
{
    /// <summary>Reads the Layout message, which alone among ours uses Mirror's encodings.</summary>
    internal ref struct LayoutReader
    {
        private const int Format = 1;
        private const int MaxComponents = 64;
        private const int PoseBytes = 10 * sizeof(float);

        private ReadOnlySpan<byte> data;

        public LayoutReader(ReadOnlySpan<byte> data) => this.data = data;

        public ServerLayout Prefabs()
        {
            byte format = Byte();
            if (format != Format)
            {
                throw new ProtocolException($"format {format} is not the supported format {Format}");
            }
            var prefabs = new ServerLayout();
            for (int n = Count(); n > 0; n--)
            {
                prefabs.Add(Prefab());
            }
            int rest = data.Length;
            prefabs.Classes = rest > 0 ? Text() : "";
            bool understood = rest == 0 || prefabs.Classes.Length > 0 && data.IsEmpty;
            return understood ? prefabs : throw new ProtocolException($"{rest} bytes follow the last prefab, and are no description of classes");
        }

        private PrefabLayout Prefab()
        {
            string name = Text();
            ulong assetID = VarUint();
            if (assetID > uint.MaxValue)
            {
                throw new ProtocolException($"the asset id {assetID} does not fit in a uint");
            }
            var prefab = new PrefabLayout { Name = name, AssetID = (uint)assetID, SceneID = VarUint() };
            int n = Count();
            if (n > MaxComponents)
            {
                throw new ProtocolException($"{n} components are more than Mirror's {MaxComponents}");
            }
            for (; n > 0; n--)
            {
                prefab.Components.Add(Component());
            }
            return prefab;
        }

        private ComponentLayout Component()
        {
            string type = Text();
            int flags = Switches(4);
            var component = new ComponentLayout
            {
                Type = type,
                FromOwner = (flags & 1) != 0,
                OwnerOnly = (flags & 2) != 0,
                Hybrid = (flags & 4) != 0,
                Transform = Byte() != 0 ? Transform() : null,
            };
            if ((flags & 8) != 0)
            {
                component.Animator = true;
                component.BareAnimator = AnimatorLayers() == 0;
            }
            return component;
        }

        // A prefab's Animator lists no parameters, so there is nothing to compare these with.
        private int AnimatorLayers()
        {
            for (int parameters = Count(); parameters > 0; parameters--)
            {
                Text();
                Raw(sizeof(int) + 1 + sizeof(double));
            }
            int layers = Count();
            for (int i = 0; i < layers; i++)
            {
                Text();
                Raw(sizeof(float));
                Raw(Byte() != 0 ? sizeof(int) : 0ul);
            }
            return layers;
        }

        private TransformLayout Transform()
        {
            int flags = Switches(8);
            var t = new TransformLayout
            {
                Unreliable = (flags & 1) != 0,
                Position = (flags & 2) != 0,
                Rotation = (flags & 4) != 0,
                Scale = (flags & 8) != 0,
                CompressRotation = (flags & 16) != 0,
                AllowTeleport = (flags & 32) != 0,
                Hybrid = (flags & 64) != 0,
                Child = (flags & 128) != 0,
                PositionPrecision = BitConverter.Int32BitsToSingle((int)LittleEndian(4)),
                ScalePrecision = BitConverter.Int32BitsToSingle((int)LittleEndian(4)),
                Interval = BitConverter.Int64BitsToDouble((long)LittleEndian(8)),
            };
            if (t.Hybrid)
            {
                t.RotationPrecision = BitConverter.Int32BitsToSingle((int)LittleEndian(4));
            }
            if (t.Child)
            {
                t.Bare = Text().Length == 0;
                t.World = Byte() != 0;
                Raw(2 * PoseBytes);
            }
            if (!Usable(t.RotationPrecision, t.Hybrid && t.Rotation && !t.CompressRotation) ||
                !Usable(t.PositionPrecision, t.Position && !t.Unreliable) || !Usable(t.ScalePrecision, t.Scale && !t.Unreliable))
            {
                throw new ProtocolException("a precision must be finite and above 0");
            }
            return Usable(t.Interval, false) ? t : throw new ProtocolException("the interval must be finite and not negative");
        }

        // A precision may be left at 0 where nothing is quantized with it.
        private static bool Usable(double x, bool needed) => x <= float.MaxValue && (x > 0 || x == 0 && !needed);

        private int Switches(int count)
        {
            byte flags = Byte();
            return flags >> count == 0 ? flags : throw new ProtocolException($"flags {flags} hold an unknown setting");
        }

        private string Text() => Encoding.UTF8.GetString(Raw((ulong)Count()));

        // Mirror writes a length plus one, and 0 for null.
        private int Count()
        {
            ulong n = Math.Max(VarUint(), 1) - 1;
            return n <= (ulong)data.Length ? (int)n : throw Short();
        }

        private ulong VarUint()
        {
            ulong first = Byte();
            return first switch
            {
                <= 240 => first,
                < 249 => 240 + ((first - 241) << 8) + Byte(),
                249 => 2288 + ((ulong)Byte() << 8) + Byte(),
                _ => LittleEndian(first - 247),
            };
        }

        private ulong LittleEndian(ulong size)
        {
            ReadOnlySpan<byte> bytes = Raw(size);
            ulong x = 0;
            for (int i = bytes.Length - 1; i >= 0; i--)
            {
                x = x << 8 | bytes[i];
            }
            return x;
        }

        private byte Byte() => Raw(1)[0];

        private ReadOnlySpan<byte> Raw(ulong size)
        {
            if (size > (ulong)data.Length)
            {
                throw Short();
            }
            ReadOnlySpan<byte> bytes = data.Slice(0, (int)size);
            data = data.Slice((int)size);
            return bytes;
        }

        private static ProtocolException Short() => new ProtocolException("the data ends too early");
    }
}
