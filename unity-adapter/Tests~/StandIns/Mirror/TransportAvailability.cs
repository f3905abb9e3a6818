namespace Mirror
{
    public abstract partial class Transport
    {
        // Abstract in Mirror. KCP and Telepathy say no while the build target is WebGL.
        public virtual bool Available() => true;
    }
}
